// Finds a moving spot in a stream of frames, with a task schedule of three tasks. Each frame goes
// to the device and each mask comes back. The smoothed frame and the background never leave it.
//
//   tornado-c++ -O2 pipeline.cpp -o pipeline && TORNADO_DEVICE=gpu TORNADO_LOG=plan ./pipeline
#include <tornado/TaskSchedule.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int width = 640, height = 480, frameCount = 20, spotRadius = 8;

using Image = std::vector<float>;
using Mask = std::vector<unsigned char>;

static void smooth(Image &out, const Image &in) {
#pragma tornado parallel
  for (int y = 1; y < height - 1; ++y)
    for (int x = 1; x < width - 1; ++x) {
      const int at = y * width + x;
      out[at] = (in[at] + in[at - 1] + in[at + 1] + in[at - width] + in[at + width]) / 5;
    }
}

static void detect(Mask &mask, const Image &image, const Image &background, float threshold) {
#pragma tornado parallel
  for (int at = 0; at < width * height; ++at)
    mask[at] = image[at] - background[at] > threshold;
}

static void learn(Image &background, const Image &image, float rate) {
#pragma tornado parallel
  for (int at = 0; at < width * height; ++at)
    background[at] += rate * (image[at] - background[at]);
}

// The spot moves by more than its own size from frame to frame.
static bool isInSpot(int at, int frame) {
  return std::abs(at % width - (30 + 25 * frame)) <= spotRadius &&
         std::abs(at / width - (30 + 20 * frame)) <= spotRadius;
}

int main() {
  Image frame(width * height), smoothed(frame.size()), background(frame.size());
  Mask mask(frame.size());

  tornado::TaskSchedule motion("motion");
  motion.task("smooth", smooth, smoothed, frame)
      .task("detect", detect, mask, smoothed, background, 0.5F)
      .task("learn", learn, background, smoothed, 0.05F)
      .stream_in(frame)
      .stream_out(mask)
      .warm_up();

  int wrong = 0;
  for (int number = 0; number < frameCount; ++number) {
    for (int at = 0; at < width * height; ++at)
      frame[at] = isInSpot(at, number) ? 1 : 0;
    motion.execute();
    for (int at = 0; at < width * height; ++at)
      wrong += mask[at] != isInSpot(at, number);
  }
  std::printf("%d frames, %d wrong pixels\n", frameCount, wrong);
  return wrong ? EXIT_FAILURE : EXIT_SUCCESS;
}
