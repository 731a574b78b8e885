#include "Launch/SetUpCredit.h"

#include <catch2/catch.hpp>

using namespace tornado::runtime;

TEST_CASE("Only so many plans count as set-up, and fewer if they are slow", "[placement]") {
  auto countCovered = [](double secondsOfEach) {
    SetUpCredit credit;
    std::size_t covered = 0;
    for (std::size_t plan = 0; plan < 2 * mostKeptExecutions; ++plan) {
      bool isCovered = credit.take();
      CHECK(credit.coversLatest() == isCovered);
      covered += isCovered;
      credit.spend(secondsOfEach);
    }
    return covered;
  };
  CHECK(countCovered(1e-4) == mostKeptExecutions);
  CHECK(countCovered(0.03) == 2);
  CHECK(countCovered(5) == 1);
}
