#include "Placement/Forecast.h"

#include <catch2/catch.hpp>

#include <array>

using namespace tornado::runtime;

/// For a loop of ten steps, of which each saves so much.
static std::optional<Forecast> forecastAt(unsigned long step, double savingOfStep) {
  tornado_progress progress{};
  std::optional<Forecast> latest;
  for (progress.steps = 1; progress.steps <= step; progress.steps *= 2) {
    double done = double(progress.steps - 1);
    latest = forecastFrom(progress, std::array{done, 10.0}, done * savingOfStep);
  }
  return latest;
}

TEST_CASE("One long step gives an early forecast, and short ones a later one", "[placement]") {
  CHECK_FALSE(forecastAt(1, 0.5));
  CHECK_FALSE(forecastAt(2, 0.01));
  Forecast early = forecastAt(2, 0.5).value_or(Forecast{});
  CHECK(early.isEarly);
  CHECK(early.saving == Approx(5));
  Forecast steady = forecastAt(4, 0.01).value_or(Forecast{});
  CHECK_FALSE(steady.isEarly);
  CHECK(steady.saving == Approx(0.1));
}
