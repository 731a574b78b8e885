#include "Guards/TeamLock.h"

#include <catch2/catch.hpp>

#include <latch>
#include <vector>

using namespace tornado::runtime;

TEST_CASE("A team's threads hold its lock together to read", "[guards]") {
  constexpr unsigned threads = 3;
  TeamLock lock;
  std::latch allHoldIt(threads);
  {
    std::vector<std::jthread> team;
    team.reserve(threads);
    for (unsigned thread = 0; thread < threads; ++thread)
      team.emplace_back([&] {
        lock.lockToRead();
        allHoldIt.arrive_and_wait();
        lock.unlockAfterReading();
      });
  }
  CHECK(allHoldIt.try_wait());
}

TEST_CASE("No reader sees half of a change, also where threads share seats", "[guards]") {
  constexpr unsigned threads = 40, turns = 200;
  TeamLock lock;
  unsigned first = 0, second = 0;
  std::atomic<bool> sawHalf = false;
  {
    std::vector<std::jthread> team;
    team.reserve(threads);
    for (unsigned thread = 0; thread < threads; ++thread)
      team.emplace_back([&] {
        for (unsigned turn = 0; turn < turns; ++turn) {
          lock.lockToRead();
          unsigned seen = first;
          std::this_thread::yield();
          if (seen != second)
            sawHalf = true;
          lock.unlockAfterReading();
          lock.lock();
          ++first;
          std::this_thread::yield();
          ++second;
          lock.unlock();
        }
      });
  }
  CHECK_FALSE(sawHalf);
  CHECK(second == threads * turns);
}
