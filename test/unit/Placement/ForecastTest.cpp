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
    latest = forecastFrom(progress, std::array{done, 10.0}, done * savingOfStep, done);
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

TEST_CASE("A forecast follows steps that shrink, but not a first step with more work",
          "[placement]") {
  constexpr unsigned steps = 500;
  auto shareForeseen = [](auto workOfStep) {
    tornado_progress progress{};
    double done = 0, foreseen = 0;
    for (unsigned step = 1; step <= steps; done += workOfStep(step++))
      if (progress.steps = step; step == 1 || step == 2 || step == 4)
        foreseen = forecastFrom(progress, std::array{step - 1.0, double(steps)}, done / 1e6, done)
                       .value_or(Forecast{})
                       .saving;
    return foreseen * 1e6 / done;
  };
  CHECK(shareForeseen([](double step) { return steps - step; }) == Approx(1).epsilon(0.02));
  CHECK(shareForeseen([](double step) { return (steps - step) * (steps - step) / steps; }) ==
        Approx(0.75).epsilon(0.02));
  CHECK(shareForeseen([](double step) { return step == 1 ? 2 : 1; }) == Approx(1).epsilon(0.02));
}
