// The stages as task schedules. Only the frame is streamed in and nothing is streamed out, so all
// images and the volume stay on the device. Poses go to the kernels as arguments, and the sums of
// tracking come back as any reduction's results do.
#include "Pipeline.h"
#include "Stages.h"

#include <tornado/TaskSchedule.h>

#include <string>
#include <vector>

namespace kfusion {
namespace {

using tornado::TaskSchedule;

struct Level {
  Level(int number, Camera sensor)
      : camera(cameraAt(number, sensor)), depth(extentAt(number)), surface(extentAt(number)),
        track("track" + std::to_string(number)) {}

  Camera camera;
  Image<float> depth;
  Surface surface;
  TaskSchedule track;
};

class Schedules : public Pipeline {
public:
  Schedules(const Frame &frame, Camera sensor) {
    for (int number = 0; number < levelCount; ++number)
      levels.emplace_back(number, sensor);
    const Camera &camera = levels[0].camera;

    pyramid.task("convert", convertDepth, depth, frame)
        .task("filter", bilateralFilter, levels[0].depth, depth)
        .stream_in(frame);
    for (int number = 0; number < levelCount; ++number) {
      Level &level = levels[number];
      const std::string suffix = std::to_string(number);
      if (number > 0)
        pyramid.task("halve" + suffix, halve, level.depth, levels[number - 1].depth);
      pyramid.task("surface" + suffix, measureSurface, level.surface, level.depth, level.camera);

      // Tasks refer to named objects, so each execution sees the poses of that moment.
      level.track.task("match", matchSurfaces, equations, level.surface, guess, model, modelPose,
                       camera);
      level.track.warm_up();
    }
    pyramid.warm_up();

    fusion.task("integrate", integrate, volume, depth, modelPose, camera)
        .task("raycast", raycast, model, volume, modelPose, camera)
        .task("render", render, view, model, modelPose)
        .warm_up();

    TaskSchedule("start").task("clear", clearVolume, volume).execute();
  }

  void preprocess() override { pyramid.execute(); }

  Equations match(int level, const Pose &pose) override {
    guess = pose;
    levels[level].track.execute();
    return equations;
  }

  void fuse(const Pose &pose) override {
    modelPose = pose;
    fusion.execute();
  }

  Image<uchar4> liveView() override {
    fusion.fetch(view);
    return view;
  }

  Image<uchar4> photograph(const Pose &pose, Camera camera, int2 extent) override {
    Surface surface(extent);
    Image<uchar4> picture(extent);
    TaskSchedule("photograph")
        .task("raycast", raycast, surface, volume, pose, camera)
        .task("render", render, picture, surface, pose)
        .stream_out(picture)
        .execute();
    return picture;
  }

private:
  Volume<Voxel> volume{volumeSide, volumeSide, volumeSide};
  Image<float> depth{extentAt(0)};
  Surface model{extentAt(0)};
  Image<uchar4> view{extentAt(0)};
  Pose guess = Pose::identity(), modelPose = Pose::identity();
  Equations equations = {};
  std::vector<Level> levels;
  TaskSchedule pyramid{"pyramid"}, fusion{"fusion"};
};

} // namespace

std::unique_ptr<Pipeline> makePipeline(const Frame &frame, Camera sensor) {
  return std::make_unique<Schedules>(frame, sensor);
}

} // namespace kfusion
