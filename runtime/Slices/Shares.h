// Divides a loop's iterations among devices by their speeds. It reads no clock: its caller brings
// the measurements.
#ifndef TORNADO_RUNTIME_SLICES_SHARES_H
#define TORNADO_RUNTIME_SLICES_SHARES_H

#include <cstdint>
#include <span>
#include <vector>

namespace tornado::runtime {

class Shares {
public:
  /// What one device did in a run.
  struct Sample {
    std::uint64_t iterations = 0;
    double seconds = 0;
  };

  /// `speeds` are in any one unit.
  explicit Shares(std::vector<double> speeds);

  /// The part of the iterations that each device is to take.
  const std::vector<double> &fractions() const { return current; }
  /// The same in whole iterations, which may be none for a slow device.
  std::vector<std::uint64_t> divide(std::uint64_t iterations) const;

  /// Takes a sample for each device. New shares make data move, so they come only if they are worth
  /// it. Returns whether they have come.
  bool learn(std::span<const Sample> samples);

private:
  /// Each adds up to 1.
  std::vector<double> best, current;
};

} // namespace tornado::runtime

#endif
