#include "Picture.h"

#include <cmath>
#include <fstream>
#include <limits>
#include <numbers>
#include <stdexcept>

namespace trace {
namespace {

Picture blackPicture(int side) {
  return {side, std::vector<std::uint8_t>(static_cast<std::size_t>(side) * side)};
}

/// Zero if there is none.
int readNumber(std::istream &file) {
  while ((file >> std::ws).peek() == '#')
    file.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  int number = 0;
  file >> number;
  return file ? number : 0;
}

} // namespace

Picture drawDiscs(int side) {
  struct Disc {
    double x, y, radius;
    int brightness;
  };
  constexpr Disc discs[] = {{0.45, 0.5, 0.28, 70},
                            {0.62, 0.38, 0.14, 110},
                            {0.35, 0.66, 0.09, 160},
                            {0.6, 0.72, 0.05, 60}};
  Picture picture = blackPicture(side);
  for (const Disc &disc : discs)
    for (int y = 0; y < side; ++y)
      for (int x = 0; x < side; ++x)
        if (std::hypot(x - disc.x * side, y - disc.y * side) < disc.radius * side)
          picture.pixels[y * side + x] += disc.brightness;
  return picture;
}

Picture readPicture(const std::string &path) {
  std::ifstream file(path, std::ios::binary);
  if (!file)
    throw std::runtime_error(path + ": cannot be opened");
  std::string magic;
  file >> magic;
  const int width = readNumber(file), height = readNumber(file), brightest = readNumber(file);
  if (magic != "P5" || width <= 0 || height <= 0 || brightest <= 0 || brightest > 255)
    throw std::runtime_error(path + ": is no binary PGM with samples of one byte");
  constexpr int margin = 2;
  const double diagonal = std::ceil(std::hypot(width, height));
  if (diagonal > longestLine - 2 * margin)
    throw std::runtime_error(path + ": its diagonal is longer than " +
                             std::to_string(longestLine - 2 * margin) + " pixels");

  Picture picture = blackPicture(static_cast<int>(diagonal) + 2 * margin);
  const int left = (picture.side - width) / 2, top = (picture.side - height) / 2;
  file.ignore();
  for (int y = top; y < top + height; ++y)
    if (!file.read(reinterpret_cast<char *>(&picture.pixels[y * picture.side + left]), width))
      throw std::runtime_error(path + ": ends before its last pixel");
  return picture;
}

Picture turnedByQuarter(const Picture &picture) {
  const int side = picture.side;
  Picture turned = blackPicture(side);
  for (int y = 0; y < side; ++y)
    for (int x = 0; x < side; ++x)
      turned.pixels[x * side + side - 1 - y] = picture.pixels[y * side + x];
  return turned;
}

std::vector<Direction> makeDirections(int count) {
  std::vector<Direction> directions;
  for (int number = 0; number < count; ++number) {
    const double angle = 2 * std::numbers::pi * number / count;
    directions.push_back({static_cast<int>(std::lround(wholePixel * std::cos(angle))),
                          static_cast<int>(std::lround(wholePixel * std::sin(angle)))});
  }
  return directions;
}

} // namespace trace
