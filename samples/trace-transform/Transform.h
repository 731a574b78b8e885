// The trace transform takes a functional T of each line through a picture, which gives a sinogram.
// A functional P of each direction's lines then gives a circus function, which a turn of the
// picture only shifts.
#ifndef TRACE_TRANSFORM_H
#define TRACE_TRANSFORM_H

#include "Picture.h"

#include <cmath>
#include <complex>

namespace trace {

// Each T is the magnitude of a line's weighted sum. `r` counts steps from the line's weighted
// median.

struct Radon {
  static constexpr const char *name = "radon";
  static std::complex<float> weight(int /*r*/) { return 1; }
};

struct FirstMoment {
  static constexpr const char *name = "first-moment";
  static std::complex<float> weight(int r) { return static_cast<float>(std::max(r, 0)); }
};

/// r exp(5i log r)
struct Spiral {
  static constexpr const char *name = "spiral";
  static std::complex<float> weight(int r) {
    const auto radius = static_cast<float>(std::max(r, 0));
    const float phase = 5 * std::log(std::max(radius, 1.0F));
    return {radius * std::cos(phase), radius * std::sin(phase)};
  }
};

struct Traces {
  const char *functional;
  /// A row for each direction.
  std::vector<float> sinogram;
  /// P is the total variation of a row.
  std::vector<float> circus;
};

/// With explicit kernels, for each of the functionals above.
std::vector<Traces> transform(const Picture &picture, const std::vector<Direction> &directions);

/// The same with sequential loops.
std::vector<Traces> transformPlainly(const Picture &picture,
                                     const std::vector<Direction> &directions);

} // namespace trace

#endif
