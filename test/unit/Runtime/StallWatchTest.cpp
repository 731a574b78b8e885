#include "Device/StallWatch.h"

#include <catch2/catch.hpp>

using namespace tornado::runtime;

namespace {

/// When a build is given up whose heap changes for so many seconds.
double endOfBuild(double secondsOfWork) {
  constexpr double period = 0.05;
  StallWatch watch(0);
  for (long sample = 1, bytes = 0;; ++sample) {
    double seconds = double(sample) * period;
    bytes += seconds <= secondsOfWork;
    if (watch.hasStalled(seconds, bytes))
      return seconds;
  }
}

} // namespace

TEST_CASE("A builder that waits is given up soon, and one that works never is", "[builders]") {
  CHECK(endOfBuild(0.2) > 0.35);
  CHECK(endOfBuild(0.2) < 0.55);
  CHECK(endOfBuild(60) > 80);
  CHECK(endOfBuild(60) < 100);
}

TEST_CASE("A builder whose heap cannot be seen gets time for a large kernel", "[builders]") {
  CHECK(endOfBuild(0) > 9);
}
