#include "Device/BackgroundJobs.h"

#include "ChildProcess.h"

#include <catch2/catch.hpp>

#include <csignal>
#include <latch>

using namespace tornado::runtime;

/// Catch2 has signal handlers, beside which no job is taken.
template <class Function> static bool holdsWithoutHandlers(Function function) {
  int status = tornado::test::statusOfChild([&] {
    for (int signal = 1; signal < NSIG; ++signal)
      std::signal(signal, SIG_DFL);
    alarm(60);
    return function() ? 0 : 1;
  });
  return status == 0;
}

TEST_CASE("Jobs run side by side", "[background]") {
  auto trial = [] {
    BackgroundJobs background;
    std::latch all(3);
    for (int job = 0; job < 3; ++job)
      background.start({[&] { all.arrive_and_wait(); }}, 3);
    background.wait();
    return all.try_wait() && !background.isRunning();
  };
  CHECK(holdsWithoutHandlers(trial));
}

TEST_CASE("The waiting job that is worth most comes first", "[background]") {
  auto trial = [] {
    BackgroundJobs background;
    std::latch queued(1), done(3);
    std::vector<int> order;
    background.start({[&] { queued.wait(); }});
    for (int worth : {2, 3, 1})
      background.start({[&, worth] {
                          order.push_back(worth);
                          done.count_down();
                        },
                        &order, double(worth)});
    bool wasKnown = background.has(&order) && !background.has(&queued);
    queued.count_down();
    done.wait();
    background.wait();
    return wasKnown && !background.has(&order) && order == std::vector{3, 2, 1};
  };
  CHECK(holdsWithoutHandlers(trial));
}

TEST_CASE("No job is taken beside a signal handler", "[background]") {
  auto trial = [] {
    std::signal(SIGUSR1, [](int) {});
    return !BackgroundJobs().start({[] {}});
  };
  CHECK(holdsWithoutHandlers(trial));
}

TEST_CASE("Jobs that are waited for run side by side, and a signal comes after them",
          "[background]") {
  auto trial = [] {
    static std::atomic<int> ended = 0, endedAtSignal = -1;
    std::signal(SIGUSR1, [](int) { endedAtSignal = ended.load(); });
    std::latch all(3);
    auto job = [&] {
      kill(getpid(), SIGUSR1);
      all.arrive_and_wait();
      ++ended;
    };
    BackgroundJobs().runTogether({{job}, {job}, {job}}, 3);
    return endedAtSignal == 3;
  };
  CHECK(holdsWithoutHandlers(trial));
}
