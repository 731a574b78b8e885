#include "Slices/Shares.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tornado::runtime {

Shares::Shares(std::vector<double> speeds) : best(std::move(speeds)) {
  double total = std::reduce(best.begin(), best.end());
  for (double &speed : best)
    speed /= total;
  current = best;
}

std::vector<std::uint64_t> Shares::divide(std::uint64_t iterations) const {
  std::vector<std::uint64_t> counts;
  std::uint64_t left = iterations;
  for (double fraction : current)
    left -= counts.emplace_back(
        std::min(left, std::uint64_t(std::llround(fraction * double(iterations)))));
  counts[std::ranges::max_element(current) - current.begin()] += left;
  return counts;
}

bool Shares::learn(std::span<const Sample> samples) {
  // A shorter run shows only what a launch costs.
  constexpr double shortestTelling = 200e-6, tolerableDelay = 1.15, weightOfSample = 0.5;
  if (std::ranges::max(samples, {}, &Sample::seconds).seconds < shortestTelling)
    return false;
  auto speedIn = [](Sample sample) {
    return sample.seconds > 0 ? double(sample.iterations) / sample.seconds : 0;
  };
  // A device that did nothing keeps its part.
  double totalSpeed = 0, sampledPart = 0;
  for (std::size_t index = 0; index < samples.size(); ++index) {
    totalSpeed += speedIn(samples[index]);
    sampledPart += speedIn(samples[index]) > 0 ? best[index] : 0;
  }
  bool isUnbalanced = false;
  for (std::size_t index = 0; index < samples.size(); ++index) {
    if (double speed = speedIn(samples[index]); speed > 0)
      best[index] = std::lerp(best[index], sampledPart * speed / totalSpeed, weightOfSample);
    isUnbalanced |= current[index] > tolerableDelay * best[index];
  }
  if (isUnbalanced)
    current = best;
  return isUnbalanced;
}

} // namespace tornado::runtime
