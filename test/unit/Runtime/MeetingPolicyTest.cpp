#include "Guards/MeetingPolicy.h"

#include <catch2/catch.hpp>

#include <barrier>
#include <thread>

using namespace tornado::runtime;

namespace {

/// One thread's count of loops, as the glue and the runtime keep it.
struct Member {
  bool meetsAtNextLoop(MeetingPolicy &policy) {
    if (left == 0)
      passed += left = policy.loopsToPass(passed);
    if (left == 0) {
      passed = 0;
      return true;
    }
    --left;
    return false;
  }

  std::uint64_t passed = 0, left = 0;
};

int meetingsIn(int loops, MeetingPolicy &policy, Member &member, bool usesDevice = false) {
  int meetings = 0;
  for (int loop = 0; loop < loops; ++loop)
    if (member.meetsAtNextLoop(policy)) {
      ++meetings;
      policy.endMeeting(usesDevice);
    }
  return meetings;
}

int meetingsOfNewTeam(bool alwaysMeets, bool usesDevice) {
  MeetingPolicy policy(alwaysMeets);
  Member member;
  return meetingsIn(1000, policy, member, usesDevice);
}

} // namespace

TEST_CASE("A team stops meeting only where that is of no use", "[runtime]") {
  CHECK(meetingsOfNewTeam(false, false) == 16);
  CHECK(meetingsOfNewTeam(false, true) == 1000);
  CHECK(meetingsOfNewTeam(true, false) == 1000);
}

TEST_CASE("A region meets from its first loop if a device has data", "[runtime]") {
  MeetingPolicy policy(false);
  Member first, second, third;
  meetingsIn(100, policy, first);
  policy.beginRegion(false);
  CHECK(meetingsIn(100, policy, second) == 0);
  policy.beginRegion(true);
  CHECK(meetingsIn(100, policy, third, true) == 100);
}

TEST_CASE("A team of long loops comes at once, and waits longer after a larger loss", "[runtime]") {
  auto meetingsAfterMissing = [](double seconds) {
    MeetingPolicy policy(false);
    Member member;
    for (int loop = 0; loop < 100; ++loop) {
      meetingsIn(1, policy, member);
      policy.expectLongLoops();
    }
    policy.callTogether(seconds);
    CHECK(meetingsIn(1, policy, member) == 1);
    return meetingsIn(10'000, policy, member);
  };
  CHECK(meetingsAfterMissing(1e-6) < 20);
  CHECK(meetingsAfterMissing(1e-2) > 400);
}

TEST_CASE("Threads that run apart meet at the same loops", "[runtime]") {
  constexpr int threadCount = 4, loops = 200'000, loopsPerCall = 997;
  MeetingPolicy policy(false);
  std::barrier meeting(threadCount, [&]() noexcept { policy.endMeeting(false); });
  std::array<std::vector<int>, threadCount> meetings;
  {
    std::vector<std::jthread> threads;
    threads.reserve(threadCount);
    for (int number = 0; number < threadCount; ++number)
      threads.emplace_back([&, number] {
        Member member;
        for (int loop = 0; loop < loops; ++loop) {
          if (member.meetsAtNextLoop(policy)) {
            meetings[number].push_back(loop);
            meeting.arrive_and_wait();
          } else if (number == 0 && loop % loopsPerCall == 0) {
            policy.callTogether(1e-6);
          }
          // Otherwise one thread could finish before the leader has called.
          if (loop % (16 * loopsPerCall + number) == 0)
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        meeting.arrive_and_drop();
      });
  }
  CHECK(meetings[0].size() > 16);
  for (const std::vector<int> &own : meetings)
    CHECK(own == meetings[0]);
}
