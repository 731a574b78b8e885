#include "Libraries/Contest.h"

#include <catch2/catch.hpp>

using namespace tornado::runtime;

TEST_CASE("A contest keeps each side's best time, until a later run measures it again") {
  Contest contest;
  for (double seconds : {8, 2, 4}) {
    CHECK(contest.wantsTiming(Contest::Rival, "square"));
    contest.noteTiming(Contest::Rival, "square", 4, seconds);
  }
  CHECK_FALSE(contest.wantsTiming(Contest::Rival, "square"));
  contest.noteTiming(Contest::Library, "tall", 4, 1);

  Contest later(contest.remembered());
  CHECK(later.secondsOf(Contest::Rival, "square") == 0.5);
  CHECK(later.secondsOf(Contest::Library, "tall") == 0.25);
  CHECK_FALSE(later.secondsOf(Contest::Library, "square"));
  later.noteTiming(Contest::Rival, "square", 4, 12);
  CHECK(later.secondsOf(Contest::Rival, "square") == 3);
}

TEST_CASE("A library is set up once it would have saved that cost") {
  Contest contest;
  CHECK_FALSE(contest.paysForSetUp(2, 5));
  CHECK_FALSE(contest.paysForSetUp(-9, 5));
  CHECK_FALSE(contest.paysForSetUp(2, 5));
  CHECK(contest.paysForSetUp(2, 5));

  contest.noteSetUp(4);
  CHECK(Contest(contest.remembered()).paysForSetUp(0.1, 5));
  CHECK_FALSE(Contest(contest.remembered()).paysForSetUp(-0.1, 5));
  contest.noteSetUp(4);
  CHECK_FALSE(Contest(contest.remembered()).paysForSetUp(0.1, 5));
}

TEST_CASE("Bets on copies become rare if the data never stays") {
  Contest contest;
  auto callsUntilBet = [&] {
    int calls = 1;
    while (!contest.betsOnCopies(1, 4))
      ++calls;
    return calls;
  };
  CHECK(callsUntilBet() == 4);
  CHECK(callsUntilBet() == 8);
  CHECK(callsUntilBet() == 16);
  for (int call = 0; call < 3; ++call)
    CHECK(contest.betsOnCopies(1, 0));
  CHECK(callsUntilBet() == 4);
  CHECK_FALSE(contest.betsOnCopies(-1, 0));
}

TEST_CASE("A damaged record of a contest counts for nothing") {
  for (const char *text : {"", "9", "9 1 square ", "nan -1 square rival inf ", "x y z w v "}) {
    Contest contest(text);
    CHECK_FALSE(contest.secondsOf(Contest::Rival, "square"));
    CHECK_FALSE(contest.paysForSetUp(1, 5));
  }
}
