// KinectFusion, after Newcombe and others, "KinectFusion: Real-time dense surface mapping and
// tracking" (2011). It follows a depth camera, and builds a model of what the camera sees.
#include "Png.h"
#include "Sequence.h"
#include "Tracker.h"

#include <CLI/CLI.hpp>

#include <array>
#include <chrono>
#include <climits>
#include <cstdio>

namespace kfusion {
namespace {

constexpr double maxRoomError = 0.02;

struct Options {
  std::string dataset, output = "kfusion.png", liveView;
  int frames = INT_MAX, stride = 1;
  std::optional<std::array<float, 4>> camera;
  std::optional<std::array<float, 3>> start;
};

void declare(CLI::App &app, Options &options) {
  app.add_option("folder", options.dataset,
                 "A sequence in the layout of TUM RGB-D or ICL-NUIM, in place of the room");
  app.add_option("--frames", options.frames, "Stop after this many frames")
      ->check(CLI::Range(1, INT_MAX));
  app.add_option("--stride", options.stride, "Take every Nth frame, as a faster camera would")
      ->check(CLI::Range(1, INT_MAX));
  app.add_option("-o,--output", options.output, "The PNG for the reconstruction")
      ->capture_default_str();
  app.add_option("--live-view", options.liveView, "A PNG for the last frame's view of the model");
  app.add_option("--camera", options.camera, "FX,FY,CX,CY in pixels, in place of the layout's")
      ->delimiter(',')
      ->check(CLI::PositiveNumber)
      ->needs("folder");
  app.add_option("--start", options.start, "X,Y,Z of the first frame in the volume, in metres")
      ->delimiter(',')
      ->check(CLI::Range(-volumeMetres, 2 * volumeMetres));
}

/// The mean distance from the true path, once the first known poses of both are made to coincide.
class PathError {
public:
  void add(const Pose &found, const std::optional<Pose> &truth) {
    if (!truth)
      return;
    if (count++ == 0)
      toVolume = found * rigid_inverse(*truth);
    total += distance(translation(found), transform_point(toVolume, translation(*truth)));
  }

  double mean() const { return count ? total / count : NAN; }

private:
  Pose toVolume = {};
  double total = 0;
  int count = 0;
};

int run(const Options &options) {
  const bool isRoom = options.dataset.empty();
  const std::unique_ptr<Sequence> sequence = isRoom ? makeRoom() : openDataset(options.dataset);
  Camera camera = sequence->camera();
  if (const auto &given = options.camera)
    camera = {{(*given)[0], (*given)[1]}, {(*given)[2], (*given)[3]}};
  Pose start = sequence->start();
  if (const auto &given = options.start)
    start = affine(linear_part(start), {(*given)[0], (*given)[1], (*given)[2]});

  Frame frame(sensorWidth, sensorHeight);
  const std::unique_ptr<Pipeline> pipeline = makePipeline(frame, camera);
  Tracker tracker(*pipeline, start);
  PathError error;
  std::chrono::duration<double> time{};
  const int frames = std::min(options.frames, (sequence->length() - 1) / options.stride + 1);
  int lost = 0;
  for (int number = 0; number < frames; ++number) {
    sequence->read(number * options.stride, frame);
    const auto before = std::chrono::steady_clock::now();
    lost += !tracker.advance();
    time += std::chrono::steady_clock::now() - before;
    error.add(tracker.pose(), sequence->truth(number * options.stride));
  }
  std::printf("steps=%ld lost=%d\n", tracker.steps(), lost);
  std::printf("frames=%d fps=%.1f ate_m=%.5f\n", frames, frames / time.count(), error.mean());

  const Camera wideAngle = {{620, 620}, {479.5F, 269.5F}};
  writePng(options.output, pipeline->photograph(start, wideAngle, {960, 540}));
  if (!options.liveView.empty())
    writePng(options.liveView, pipeline->liveView());
  if (isRoom && (lost > 0 || !(error.mean() < maxRoomError)))
    throw std::runtime_error("frames of the room were lost, or the error is 2 cm or more");
  return EXIT_SUCCESS;
}

} // namespace
} // namespace kfusion

int main(int argc, char **argv) try {
  CLI::App app("Tracks a depth camera, and reconstructs what it sees.", "kfusion");
  kfusion::Options options;
  kfusion::declare(app, options);
  CLI11_PARSE(app, argc, argv);
  return kfusion::run(options);
} catch (const std::exception &error) {
  std::fflush(stdout);
  std::fprintf(stderr, "kfusion: error: %s\n", error.what());
  return EXIT_FAILURE;
}
