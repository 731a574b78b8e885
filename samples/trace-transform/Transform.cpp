// A group of work-items takes one line. It samples the picture once, into local memory, and finds
// the median and the weighted sum there.
#include "Transform.h"

#include <tornado/kernel.h>

namespace trace {
namespace {

constexpr int lanes = 64;

int ownLane() { return static_cast<int>(tornado_local_id(0)); }

template <class T> struct Sums {
  /// Of the values of the lanes before the caller's, and of all.
  T before, all;
};

/// All work-items of the group must call it. Each round doubles the stretch that a sum covers.
template <class T> Sums<T> addUp(T value) {
  TORNADO_LOCAL T sums[lanes];
  const int lane = ownLane();
  sums[lane] = value;
  for (int distance = 1; distance < lanes; distance *= 2) {
    tornado_barrier();
    const T earlier = lane >= distance ? sums[lane - distance] : 0;
    tornado_barrier();
    sums[lane] += earlier;
  }
  tornado_barrier();
  const Sums<T> result{lane > 0 ? sums[lane - 1] : 0, sums[lanes - 1]};
  // The next call writes `sums` again.
  tornado_barrier();
  return result;
}

/// The first step up to which the line has half of its brightness.
int weightedMedian(const int *samples, int length) {
  TORNADO_LOCAL int median;
  const int share = (length + lanes - 1) / lanes;
  const int first = ownLane() * share, end = std::min(first + share, length);
  int own = 0;
  for (int step = first; step < end; ++step)
    own += samples[step];
  if (ownLane() == 0)
    median = length;

  auto [running, all] = addUp(own);
  for (int step = first; step < end; ++step)
    if (running += samples[step]; 2 * running >= all) {
      tornado_atomic_min(&median, step);
      break;
    }
  tornado_barrier();
  return median;
}

#pragma tornado kernel
template <class Functional>
void traceLine(float *sinogram, const std::uint8_t *pixels, int side, const Direction *directions) {
  TORNADO_LOCAL int samples[longestLine];
  const auto line = static_cast<int>(tornado_group_id(0));
  const auto angle = static_cast<int>(tornado_group_id(1));
  for (int step = ownLane(); step < side; step += lanes)
    samples[step] = sampleAt(pixels, side, directions[angle], line, step);
  tornado_barrier();

  const int median = weightedMedian(samples, side);
  std::complex<float> own = 0;
  for (int step = ownLane(); step < side; step += lanes)
    own += Functional::weight(step - median) * static_cast<float>(samples[step]);
  const float real = addUp(own.real()).all;
  const float imaginary = addUp(own.imag()).all;
  if (ownLane() == 0)
    sinogram[angle * side + line] = std::hypot(real, imaginary);
}

#pragma tornado kernel
void varyAcrossLines(float *circus, const float *sinogram, int side) {
  const float *row = sinogram + tornado_group_id(0) * side;
  float own = 0;
  for (int line = ownLane() + 1; line < side; line += lanes)
    own += std::abs(row[line] - row[line - 1]);
  const float all = addUp(own).all;
  if (ownLane() == 0)
    circus[tornado_group_id(0)] = all;
}

template <class Functional>
Traces tracesOf(const Picture &picture, const std::vector<Direction> &directions) {
  const std::size_t angles = directions.size(), side = picture.side;
  std::vector<float> sinogram(angles * side), circus(angles);
  // Without `tornado_out`, the sinogram's zeros would be sent, in case a group left its place
  // alone.
  TORNADO_LAUNCH(tornado_2d(side * lanes, angles), tornado_1d(lanes),
                 traceLine<Functional>(tornado_out(sinogram.data(), sinogram.size()),
                                       picture.pixels.data(), picture.side, directions.data()));
  TORNADO_LAUNCH(
      tornado_1d(angles * lanes), tornado_1d(lanes),
      varyAcrossLines(tornado_out(circus.data(), angles), sinogram.data(), picture.side));
  return {Functional::name, std::move(sinogram), std::move(circus)};
}

} // namespace

std::vector<Traces> transform(const Picture &picture, const std::vector<Direction> &directions) {
  return {tracesOf<Radon>(picture, directions), tracesOf<FirstMoment>(picture, directions),
          tracesOf<Spiral>(picture, directions)};
}

} // namespace trace
