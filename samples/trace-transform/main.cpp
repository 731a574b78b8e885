// The trace transform, after Kadyrov and Petrou, "The trace transform and its applications" (2001).
// It prints features of a picture that do not change when the picture is turned.
#include "Transform.h"

#include <CLI/CLI.hpp>

#include <cstdio>
#include <numeric>

namespace trace {
namespace {

struct Options {
  std::string path;
  int side = 256, angles = 360;
};

/// Allows for rounding, in proportion to the largest value.
bool agree(const std::vector<float> &found, const std::vector<float> &expected) {
  const float allowed = 1e-3F * std::ranges::max(expected);
  return std::ranges::equal(found, expected,
                            [&](float a, float b) { return std::abs(a - b) <= allowed; });
}

double meanOf(const std::vector<float> &values) {
  return std::reduce(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

int run(const Options &options) {
  const Picture picture =
      options.path.empty() ? drawDiscs(options.side) : readPicture(options.path);
  const std::vector<Direction> directions = makeDirections(options.angles);
  const std::vector<Traces> found = transform(picture, directions),
                            turned = transform(turnedByQuarter(picture), directions),
                            expected = transformPlainly(picture, directions);
  bool isRight = true;
  for (std::size_t index = 0; index < found.size(); ++index) {
    std::printf("%-12s feature=%.6g turned=%.6g\n", found[index].functional,
                meanOf(found[index].circus), meanOf(turned[index].circus));
    isRight &= agree(found[index].sinogram, expected[index].sinogram) &&
               agree(found[index].circus, expected[index].circus);
  }
  std::printf("check: %s\n", isRight ? "passed" : "FAILED");
  return isRight ? 0 : 1;
}

} // namespace
} // namespace trace

int main(int argc, char **argv) try {
  trace::Options options;
  CLI::App app("Prints features of a picture that do not change when it is turned.");
  CLI::Option *picture =
      app.add_option("picture", options.path, "A binary PGM, in place of a few discs");
  app.add_option("--side", options.side, "The side of the discs' picture")
      ->check(CLI::Range(8, trace::longestLine))
      ->excludes(picture)
      ->capture_default_str();
  app.add_option("--angles", options.angles, "The number of directions")
      ->check(CLI::Range(1, 3600))
      ->capture_default_str();
  CLI11_PARSE(app, argc, argv);
  return trace::run(options);
} catch (const std::exception &error) {
  std::fprintf(stderr, "trace-transform: %s\n", error.what());
  return 1;
}
