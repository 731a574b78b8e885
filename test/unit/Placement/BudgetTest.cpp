#include "Placement/Budget.h"

#include <catch2/catch.hpp>

using namespace tornado::runtime;

namespace {

/// Runs steps that take these times, on the device whenever the budget allows it.
struct Trial {
  Trial(double onHost, double onDevice, unsigned steps) {
    for (Budget budget; steps > 0; --steps)
      if (budget.isExhausted(books)) {
        books.elapsed += onHost;
      } else {
        books.elapsed += onDevice;
        books.spent += onDevice;
        books.spared += onHost;
        ++deviceSteps;
      }
  }

  Budget::Books books;
  unsigned deviceSteps = 0;
};

} // namespace

TEST_CASE("A device that keeps losing costs a small share of the time", "[placement]") {
  double slowdown = GENERATE(1.2, 3.0, 100.0);
  unsigned steps = GENERATE(100U, 10'000U, 1'000'000U);
  CHECK(Trial(1e-3, 1e-3 * slowdown, steps).books.elapsed <= 1.1 * 1e-3 * steps + 0.3);
}

TEST_CASE("A device that wins keeps its loops", "[placement]") {
  CHECK(Trial(1e-3, 0.9e-3, 100'000).deviceSteps == 100'000);
}

TEST_CASE("Data that is still on the device is no loss yet", "[placement]") {
  Budget budget;
  CHECK_FALSE(budget.isExhausted({.elapsed = 5, .spent = 2, .invested = 2}));
  CHECK(budget.isExhausted({.elapsed = 5, .spent = 2}));
  CHECK(budget.isExhausted({.elapsed = 50, .spent = 2}));
  CHECK_FALSE(budget.isExhausted({.elapsed = 100, .spent = 2}));
}

TEST_CASE("What a time loop loses while it moves is written off, up to its set-up", "[placement]") {
  Budget budget;
  budget.writeOffMove({.elapsed = 1, .spent = 0.4}, 0.5);
  CHECK_FALSE(budget.isExhausted({.elapsed = 1, .spent = 0.5}));
  budget.writeOffMove({.elapsed = 2, .spent = 0.8}, 0.5);
  CHECK(budget.isExhausted({.elapsed = 2, .spent = 0.8}));
}

TEST_CASE("Waits for builds are paid for by time or by gains", "[placement]") {
  CHECK(Budget::allowsSetUp({.elapsed = 0.1}, 0.2));
  CHECK_FALSE(Budget::allowsSetUp({.elapsed = 4}, 2));
  CHECK(Budget::allowsSetUp({.elapsed = 10}, 2));
  CHECK(Budget::allowsSetUp({.elapsed = 4, .spent = 1, .spared = 3}, 2));
}

TEST_CASE("Only a loss beyond first copies that is never made up is a failure", "[placement]") {
  Budget budget;
  CHECK_FALSE(budget.isExhausted({.elapsed = 1, .spent = 1, .invested = 1}));
  CHECK(budget.isExhausted({.elapsed = 2, .spent = 1}));
  CHECK_FALSE(budget.showsFailure());
  budget.isExhausted({.elapsed = 3, .spent = 2});
  CHECK(budget.showsFailure());
  budget.isExhausted({.elapsed = 90, .spent = 2, .spared = 3});
  CHECK_FALSE(budget.showsFailure());
}

TEST_CASE("An early saving covers only a share of later losses", "[placement]") {
  Budget budget;
  auto after = [](double spent) {
    return Budget::Books{.elapsed = spent, .spent = spent, .spared = 40, .expectedOfHost = 40};
  };
  CHECK_FALSE(budget.isExhausted(after(1)));
  CHECK_FALSE(budget.isExhausted(after(4)));
  CHECK(budget.isExhausted(after(6)));
  // The device has still won, so the next run is to use it again.
  CHECK_FALSE(budget.showsFailure());
}

TEST_CASE("Neither a late wait nor a corrected estimate is a later loss", "[placement]") {
  Budget budget;
  Budget::Books books{.elapsed = 1, .spared = 15, .expectedOfHost = 15, .expectedOfDevice = 5};
  CHECK_FALSE(budget.isExhausted(books));
  books.elapsed += 5;
  books.spent += 5;
  CHECK_FALSE(budget.isExhausted(books));
  books.spared = 6;
  CHECK_FALSE(budget.isExhausted(books));
}
