#include "Device/Errand.h"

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

TEST_CASE("Jobs run side by side", "[errand]") {
  auto trial = [] {
    Errand errand;
    std::latch all(3);
    for (int job = 0; job < 3; ++job)
      errand.start({[&] { all.arrive_and_wait(); }}, 3);
    errand.wait();
    return all.try_wait() && !errand.isRunning();
  };
  CHECK(holdsWithoutHandlers(trial));
}

TEST_CASE("The waiting job that is worth most comes first", "[errand]") {
  auto trial = [] {
    Errand errand;
    std::latch queued(1), done(3);
    std::vector<int> order;
    errand.start({[&] { queued.wait(); }});
    for (int worth : {2, 3, 1})
      errand.start({[&, worth] {
                      order.push_back(worth);
                      done.count_down();
                    },
                    &order, double(worth)});
    bool wasKnown = errand.has(&order) && !errand.has(&queued);
    queued.count_down();
    done.wait();
    errand.wait();
    return wasKnown && !errand.has(&order) && order == std::vector{3, 2, 1};
  };
  CHECK(holdsWithoutHandlers(trial));
}

TEST_CASE("No job is taken beside a signal handler", "[errand]") {
  auto trial = [] {
    std::signal(SIGUSR1, [](int) {});
    return !Errand().start({[] {}});
  };
  CHECK(holdsWithoutHandlers(trial));
}
