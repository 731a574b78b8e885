#include "Device/Calibration.h"

#include "Device/DeviceList.h"
#include "Support/Lazy.h"
#include "Support/Stopwatch.h"

#include <algorithm>

namespace tornado::runtime {
namespace {

constexpr const char *calibrationSource = R"(
kernel void calibrate(global float *sums, int rounds) {
  float8 values = (float8)(0, 1, 2, 3, 4, 5, 6, 7) + (float)get_global_id(0);
  for (int round = 0; round < rounds; ++round)
    values = values * 0.5f + 1.0f;
  sums[get_global_id(0)] = dot(values.lo, values.hi);
})";

double calibrate(Device &device) {
  constexpr std::size_t groupsOfUnit = 16, largestGroup = 128;
  constexpr int fewestRounds = 16, mostRounds = 1 << 24;
  // Long enough to hide what a launch costs, also across a network.
  constexpr double telling = 5e-3;
  std::unique_ptr<Queue> queue = device.openQueue();
  Kernel &kernel = queue->kernel(
      calibrationSource, std::hash<std::string_view>()(calibrationSource), "", "calibrate", {});
  std::size_t groups = groupsOfUnit * device.info().computeUnits,
              groupSize = std::min(largestGroup, kernel.maxGroupSize());
  std::unique_ptr<Buffer> sums = queue->allocate(groups * groupSize * sizeof(float));
  auto secondsFor = [&](int rounds) {
    std::array<KernelArgument, 2> arguments{sums.get(), std::as_bytes(std::span(&rounds, 1))};
    Stopwatch stopwatch;
    queue->run(kernel, arguments, {{groups, 1, 1}, {groupSize, 1, 1}}, {});
    queue->finish();
    return stopwatch.seconds();
  };

  // Noise only ever adds time, and a first launch may include a part of the build.
  for (int rounds = fewestRounds;; rounds *= 4)
    if (double seconds = std::min({secondsFor(rounds), secondsFor(rounds), secondsFor(rounds)});
        seconds >= telling || rounds >= mostRounds)
      return double(groups * groupSize) * rounds / seconds;
}

} // namespace

double measuredSpeedOf(Device &device) {
  using Speeds = std::vector<std::atomic<double>>;
  static constinit Lazy<Speeds> speeds;
  std::atomic<double> &speed =
      speeds.get([] { return Speeds(devices().size()); })[device.info().index];
  if (speed == 0)
    speed = calibrate(device);
  return speed;
}

} // namespace tornado::runtime
