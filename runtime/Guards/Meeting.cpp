#include "Guards/Meeting.h"

#include "Support/Spinning.h"

#include <algorithm>
#include <array>
#include <chrono>

namespace tornado::runtime {
namespace {

/// Of the thread's latest meeting, before that was told its outcome.
constinit thread_local std::uint64_t oldNews = 0;

} // namespace

Meeting &Meeting::atLevel(int level) {
  // A thread may start an inner team while the outer one still reads the outcome.
  constexpr unsigned levels = 8;
  thread_local constinit std::array<Meeting, levels> meetings;
  return meetings[unsigned(level) % levels];
}

void Meeting::open(unsigned long digest, int levelOfTeam) {
  expected = digest;
  level = levelOfTeam;
  arrived.store(0, std::memory_order_relaxed);
  dissenting.store(nobody, std::memory_order_relaxed);
}

bool Meeting::join(unsigned long digest) {
  oldNews = news;
  return digest == expected;
}

void Meeting::dissent(std::optional<std::uint64_t> launch) {
  std::uint64_t own = std::max(launch.value_or(several), several), seen = nobody;
  if (!dissenting.compare_exchange_strong(seen, own) && seen != own)
    dissenting = several;
}

void Meeting::awaitAll(int threads) const {
  spinUntil([&] { return arrived == threads; });
}

bool Meeting::wouldAllMake(std::optional<std::uint64_t> launch) const {
  return launch && *launch > several && *launch == dissenting.load();
}

void Meeting::tell(bool hasLaunched) {
  // The launch may have run code of the program's, with meetings of its own.
  oldNews = news;
  news = oldNews / 2 * 2 + 2 + hasLaunched;
}

bool Meeting::hear() const {
  using namespace std::chrono_literals;
  // A launch takes microseconds, and a kernel whose result is awaited seldom over milliseconds.
  // Once a wait is longer, a nap adds little to it.
  constexpr unsigned turnsBeforeYielding = 400, napsPerWait = 32;
  constexpr std::chrono::nanoseconds wakefulWait = 4ms, shortestNap = 50us, longestNap = 2ms;
  auto isTold = [&] { return news != oldNews; };
  for (unsigned turn = 0; turn < turnsBeforeYielding && !isTold(); ++turn)
    relax();
  for (auto begin = std::chrono::steady_clock::now(); !isTold();)
    if (auto waited = std::chrono::steady_clock::now() - begin;
        waited < wakefulWait && !NeedForCores::exists())
      std::this_thread::yield();
    else
      nap(std::clamp(waited / napsPerWait, shortestNap, longestNap).count());
  return news % 2;
}

} // namespace tornado::runtime
