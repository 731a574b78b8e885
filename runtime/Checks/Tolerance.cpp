#include "Checks/Tolerance.h"

#include <algorithm>
#include <cmath>

namespace tornado::runtime {

Difference Tolerance::judge(double host, double device) const {
  // For fused operations and the last bits of math functions, over a long formula.
  constexpr double slack = 64;
  if (host == device || (std::isnan(host) && std::isnan(device)))
    return Difference::Rounding;
  if (!std::isfinite(host) || !std::isfinite(device))
    return Difference::Error;
  double distance = std::abs(host - device), size = std::max(std::abs(host), std::abs(device));
  if (distance <= tiny + epsilon * (slack + std::sqrt(terms)) * std::max(size, resultScale))
    return Difference::Rounding;

  // Each step of a sequential sum may lose half a unit of the total in the same direction, as when
  // it stops growing. A parallel sum is then the more exact one, so the host's is no standard.
  double drift = epsilon / 2 * terms;
  if (distance <= drift * size)
    return drift < 1 ? Difference::Rounding : Difference::LongSum;
  return distance <= epsilon * (slack + terms) * inputScale ? Difference::Cancellation
                                                            : Difference::Error;
}

} // namespace tornado::runtime
