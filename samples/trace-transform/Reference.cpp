// The transform as it is defined, to check the kernels against.
#include "Transform.h"

#include <numeric>

namespace trace {
namespace {

template <class Functional> float functionalOf(const std::vector<int> &samples) {
  const int all = std::reduce(samples.begin(), samples.end());
  int median = 0;
  for (int running = samples[0]; 2 * running < all; running += samples[median])
    ++median;
  std::complex<double> sum = 0;
  for (int step = 0; step < std::ssize(samples); ++step)
    sum += std::complex<double>(Functional::weight(step - median)) *
           static_cast<double>(samples[step]);
  return static_cast<float>(std::abs(sum));
}

template <class Functional>
Traces plainTracesOf(const Picture &picture, const std::vector<Direction> &directions) {
  Traces traces{Functional::name, {}, {}};
  std::vector<int> samples(picture.side);
  for (Direction direction : directions) {
    double variation = 0;
    for (int line = 0; line < picture.side; ++line) {
      for (int step = 0; step < picture.side; ++step)
        samples[step] = sampleAt(picture.pixels.data(), picture.side, direction, line, step);
      const float value = functionalOf<Functional>(samples);
      variation += line > 0 ? std::abs(value - traces.sinogram.back()) : 0;
      traces.sinogram.push_back(value);
    }
    traces.circus.push_back(static_cast<float>(variation));
  }
  return traces;
}

} // namespace

std::vector<Traces> transformPlainly(const Picture &picture,
                                     const std::vector<Direction> &directions) {
  return {plainTracesOf<Radon>(picture, directions),
          plainTracesOf<FirstMoment>(picture, directions),
          plainTracesOf<Spiral>(picture, directions)};
}

} // namespace trace
