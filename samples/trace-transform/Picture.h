// Square grey pictures, and the lines that cross them.
#ifndef TRACE_PICTURE_H
#define TRACE_PICTURE_H

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace trace {

/// No line is longer, so that one fits a group's local memory.
constexpr int longestLine = 2048;

/// What it shows lies within its inscribed circle, so that no turn cuts anything off.
struct Picture {
  int side = 0;
  std::vector<std::uint8_t> pixels;
};

/// A few overlapping discs, with no symmetry.
Picture drawDiscs(int side);
/// Reads a binary PGM with samples of one byte, and gives it a black margin. Throws on a bad file.
Picture readPicture(const std::string &path);
Picture turnedByQuarter(const Picture &picture);

/// Places are in fixed point, so that the host and all devices take the very same samples.
constexpr int fractionBits = 14, wholePixel = 1 << fractionBits;

struct Direction {
  int cosine, sine;
};

/// Evenly round the circle.
std::vector<Direction> makeDirections(int count);

/// Interpolates the picture at one step along one of the parallel lines in a direction.
inline int sampleAt(const std::uint8_t *pixels, int side, Direction direction, int line, int step) {
  // Twice the distances from the centre, which are whole numbers.
  const int across = 2 * line - (side - 1), along = 2 * step - (side - 1);
  const int centre = (side - 1) * wholePixel;
  const int x = (centre + across * direction.cosine - along * direction.sine) / 2;
  const int y = (centre + across * direction.sine + along * direction.cosine) / 2;
  // The margin is black, so what lies outside can be taken from there.
  const auto pixel = [&](int column, int row) -> std::int64_t {
    return pixels[std::clamp(row, 0, side - 1) * side + std::clamp(column, 0, side - 1)];
  };
  const int left = x >> fractionBits, top = y >> fractionBits;
  const auto mix = [](std::int64_t first, std::int64_t second, int place) {
    return first * wholePixel + (second - first) * (place & (wholePixel - 1));
  };
  return static_cast<int>(mix(mix(pixel(left, top), pixel(left + 1, top), x),
                              mix(pixel(left, top + 1), pixel(left + 1, top + 1), x), y) >>
                          2 * fractionBits);
}

} // namespace trace

#endif
