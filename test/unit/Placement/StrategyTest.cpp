#include "Placement/Strategy.h"
#include "Placement/BuildBatch.h"

#include <catch2/catch.hpp>

#include <filesystem>
#include <fstream>

using namespace tornado::runtime;

namespace {

/// A program of one loop with given true times, on a device that works in place.
struct Model {
  double estimate, onHost, onDevice;
  unsigned runs;
  std::uint64_t command = 1;

  /// Returns the time of one process. Set-up in the background counts in full.
  double process(History &history) {
    Strategy strategy(history, command);
    double cycles = estimate / assumedSecondsPerCycle, seconds = 0;
    Case &run = strategy.add({1}, {cycles, std::uint64_t(cycles)}, {cycles, 1e6});
    deviceRuns = 0;
    hasStarted = false;
    for (unsigned index = 0; index < runs; ++index) {
      ++run.runs;
      double gain = strategy.gain(run, cycles);
      bool isReady = hasStarted;
      if (gain > 0)
        strategy.favour(run, cycles, 0);
      if (Urgency urgency = strategy.urgencyOf(SetUp::Start, run, gain);
          gain > 0 && !hasStarted && urgency != Urgency::NotYet) {
        hasStarted = true;
        Strategy::kernelBuilt(run);
        isReady = urgency == Urgency::Now;
        seconds += strategy.device().start + strategy.device().load;
      }
      if (gain > 0 && isReady) {
        strategy.deviceRan(run, cycles, onDevice, deviceRuns++ == 0);
        seconds += onDevice;
      } else {
        strategy.hostRan(run, cycles, onHost);
        seconds += onHost;
      }
    }
    history = strategy.summary(history);
    return seconds;
  }

  unsigned deviceRuns = 0;
  bool hasStarted = false;
};

History emptyHistory(bool isCpu) { return {DeviceCosts::typical(isCpu, 4), {}}; }

struct HistoryFixture {
  HistoryFixture() { REQUIRE(mkdtemp(folder.data())); }
  ~HistoryFixture() {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  }

  std::string folder = std::filesystem::temp_directory_path() / "tornado-history-XXXXXX";
  Circumstances circumstances{"machine", "program", 1, 1, false, 2};
  History learned{{"device", true, 2, 1, 2, 3, 4}, {{1, 2, 3, 4, {5, 2}, {6, 2}, 1, 1, 7, 8}}};
};

} // namespace

TEST_CASE("A launch that takes longer than the host's estimate counts as a loss", "[placement]") {
  constexpr double cycles = 1000, seconds = 20e-6;
  Strategy strategy(emptyHistory(false), 1);
  Case &run = strategy.add({1}, {cycles, 1}, {cycles, 100});
  strategy.deviceRan(run, cycles, seconds, false);
  CHECK(strategy.gain(run, cycles) < 0);
}

TEST_CASE("A plan full of atomic updates keeps a loop off a CPU, and not off a GPU",
          "[placement]") {
  constexpr double cycles = 1e10, items = 1e6;
  bool isCpu = GENERATE(true, false);
  Strategy strategy(emptyHistory(isCpu), 1);
  Case &run = strategy.add({1}, {cycles, 1}, {cycles, items});
  REQUIRE(strategy.gain(run, cycles) > 0);
  strategy.planHas(run, items, 6);
  CHECK((strategy.gain(run, cycles) < 0) == isCpu);
}

TEST_CASE("A CPU's build does not begin if the process may end long before it", "[placement]") {
  Strategy strategy(emptyHistory(true), 1);
  auto urgencyFor = [&](std::uint64_t loop, double seconds) {
    double cycles = seconds / assumedSecondsPerCycle;
    Case &run = strategy.add({loop}, {cycles, 1}, {cycles, 1e6});
    strategy.favour(run, cycles, 0);
    return strategy.urgencyOf(SetUp::Build, run, strategy.gain(run, cycles));
  };
  CHECK(urgencyFor(1, 1) == Urgency::NotYet);
  CHECK(urgencyFor(2, 3) == Urgency::Background);
}

TEST_CASE("Builders are started for the loops that recur and lack a kernel", "[placement]") {
  Strategy strategy(emptyHistory(false), 1, 16);
  auto add = [&](std::uint64_t loop, std::uint64_t category, std::uint64_t runs) -> Case & {
    Case &run = strategy.add({loop}, {1e6, category}, {1e6, 1e6});
    run.runs = runs;
    return run;
  };
  add(1, 1, 5);
  add(1, 2, 5);
  add(2, 1, 1);
  Strategy::kernelBuilt(add(3, 1, 5));
  CHECK(strategy.kernelsLacking() == 1);
}

TEST_CASE("Threads stop for a GPU's set-up only if the rest of their time loop pays for it",
          "[placement]") {
  auto urgencyAfter = [](unsigned steps, std::optional<unsigned> ofSteps,
                         void (Strategy::*expect)(double) = &Strategy::expect) {
    constexpr unsigned cores = 16;
    constexpr double cycles = 1e8, secondsOfStep = 0.01;
    Strategy strategy(emptyHistory(false), 1, cores);
    Case &run = strategy.add({.identity = 1, .hostThreads = cores}, {cycles, 1}, {cycles, cycles});
    for (; run.runs < steps; ++run.runs) {
      strategy.hostRan(run, cycles, secondsOfStep);
      strategy.favour(run, cycles, 0);
    }
    if (ofSteps)
      (strategy.*expect)(strategy.savingSoFar() / steps * *ofSteps);
    return strategy.urgencyOf(SetUp::Start, run, strategy.gain(run, cycles));
  };
  CHECK(urgencyAfter(4, std::nullopt) == Urgency::NotYet);
  CHECK(urgencyAfter(4, 500) == Urgency::Background);
  CHECK(urgencyAfter(90, std::nullopt) == Urgency::Background);
  CHECK(urgencyAfter(90, 100) == Urgency::NotYet);
  // The program has gone on well past that loop.
  CHECK(urgencyAfter(200, 100) == Urgency::Background);

  CHECK(urgencyAfter(4, 500, &Strategy::expectAtMost) == Urgency::NotYet);
  CHECK(urgencyAfter(90, 500, &Strategy::expectAtMost) == Urgency::Background);
  CHECK(urgencyAfter(90, 150, &Strategy::expectAtMost) == Urgency::NotYet);
  CHECK(urgencyAfter(300, 150, &Strategy::expectAtMost) == Urgency::Background);
}

TEST_CASE("A few slow runs do not raise what the earlier ones would have saved", "[placement]") {
  constexpr double cycles = 1e7, usual = 1e-3, slow = 20e-3;
  Strategy strategy(emptyHistory(false), 1, 16);
  Case &run = strategy.add({.identity = 1, .hostThreads = 16}, {cycles, 1}, {cycles, cycles});
  double total = 0;
  for (; run.runs < 1000; ++run.runs) {
    const double seconds = run.runs < 990 ? usual : slow;
    strategy.hostRan(run, cycles, seconds);
    strategy.favour(run, cycles, 0);
    total += seconds;
  }
  CHECK(strategy.savingSoFar() > 0);
  CHECK(strategy.savingSoFar() < total);
}

TEST_CASE("A later run does not stop for more builds than its loops repay", "[placement]") {
  auto urgencyWith = [](unsigned loops, std::size_t bytesOfLast = 0) {
    constexpr unsigned cores = 16, steps = 100;
    constexpr double cycles = 1e8, secondsOfAll = 2;
    auto add = [&](Strategy &strategy, std::uint64_t loop) -> Case & {
      return strategy.add({.identity = loop,
                           .mostSourceBytes = loop == loops ? bytesOfLast : 0,
                           .hostThreads = cores},
                          {cycles, 1}, {cycles, cycles});
    };
    Strategy first(emptyHistory(false), 1, cores);
    for (unsigned loop = 1; loop <= loops; ++loop)
      for (Case &run = add(first, loop); run.runs < steps; ++run.runs) {
        first.hostRan(run, cycles, secondsOfAll / steps / loops);
        first.favour(run, cycles, 0);
      }
    Strategy second(first.summary(emptyHistory(false)), 1, cores);
    Case &run = add(second, 1);
    return second.urgencyOf(SetUp::Start, run, second.gain(run, cycles));
  };
  CHECK(urgencyWith(1) == Urgency::Background);
  CHECK(urgencyWith(20) == Urgency::NotYet);
  // One large kernel keeps all threads waiting.
  CHECK(urgencyWith(2, 10 << 10) == Urgency::Background);
  CHECK(urgencyWith(2, 400 << 10) == Urgency::NotYet);
}

TEST_CASE("A batch of builds is open for a whole round, also before one has been timed",
          "[placement]") {
  Strategy strategy(emptyHistory(false), 1, 16);
  Case &run = strategy.add({1}, {1e6, 1}, {1e6, 1e6});
  run.runs = 1;
  BuildBatch batch;
  batch.add({}, run, 0);
  CHECK(batch.isDue(0.01, 0));
  run.foreseenRuns = 100;
  CHECK_FALSE(batch.isDue(0.01, 0));
  CHECK(batch.isDue(1, 0));
  run.runs = 2;
  CHECK_FALSE(batch.isDue(0.01, 0.02));
  CHECK(batch.isDue(0.03, 0.02));
}

TEST_CASE("A large kernel is built only for a saving that is as large", "[placement]") {
  constexpr std::size_t small = 10 << 10, large = 200 << 10;
  auto urgencyFor = [](std::size_t sourceBytes, std::optional<double> measured) {
    constexpr double cycles = 5 / assumedSecondsPerCycle;
    Strategy strategy(emptyHistory(false), 1);
    Case &run = strategy.add({1}, {cycles, 1}, {cycles, 1e6});
    run.sourceBytes = sourceBytes;
    strategy.favour(run, cycles, 0);
    if (measured)
      strategy.hostRan(run, cycles, *measured);
    return strategy.urgencyOf(SetUp::Build, run, strategy.gain(run, cycles));
  };
  CHECK(urgencyFor(small, std::nullopt) == Urgency::Now);
  CHECK(urgencyFor(large, std::nullopt) == Urgency::NotYet);
  CHECK(urgencyFor(large, 0.5) == Urgency::NotYet);
  CHECK(urgencyFor(large, 20) == Urgency::Now);
}

TEST_CASE("Threads stop for another variant only once its lack has cost as much", "[placement]") {
  constexpr unsigned cores = 16;
  constexpr double smallCopies = 30e-6, largeCopies = 1e-3;
  Strategy strategy(emptyHistory(false), 1, cores);
  Case &run = strategy.add({.identity = 1, .hostThreads = cores}, {1e6, 1}, {1e6, 1e6});
  CHECK_FALSE(strategy.canDoWithoutVariant(run, smallCopies));
  Strategy::kernelBuilt(run);
  CHECK(strategy.canDoWithoutVariant(run, smallCopies));
  CHECK_FALSE(strategy.canDoWithoutVariant(run, largeCopies));
  Strategy::forgo(run, strategy.device().build);
  CHECK_FALSE(strategy.canDoWithoutVariant(run, smallCopies));
}

TEST_CASE("A GPU's time for a loop leaves out the wait that only timing needs", "[placement]") {
  Strategy strategy(emptyHistory(false), 1);
  Case &queued = strategy.add({1}, {1e6, 1}, {1e6, 1e6}),
       &awaited = strategy.add({.identity = 2, .hasResults = true}, {1e6, 1}, {1e6, 1e6});
  for (Case *run : {&queued, &awaited}) {
    strategy.hostRan(*run, 1e6, 20e-6);
    strategy.deviceRan(*run, 1e6, 25e-6, false);
  }
  CHECK(strategy.gain(queued, 1e6) > 0);
  CHECK(strategy.gain(awaited, 1e6) < 0);
}

TEST_CASE("A processor builds later if the program's threads fill it", "[placement]") {
  auto urgencyWith = [](double hostThreads) {
    constexpr unsigned cores = 4;
    constexpr double cycles = 1e6;
    Strategy strategy({DeviceCosts::typical(true, cores), {}}, 1, cores);
    Case &run = strategy.add({.identity = 1, .codeSpeedUp = 8, .hostThreads = hostThreads},
                             {cycles, 1}, {cycles, cycles});
    strategy.hostRan(run, cycles, 0.01);
    for (int count = 0; count < 200; ++count)
      strategy.favour(run, cycles, 0);
    return strategy.urgencyOf(SetUp::Build, run, strategy.gain(run, cycles));
  };
  CHECK(urgencyWith(1) == Urgency::Background);
  CHECK(urgencyWith(4) == Urgency::NotYet);
}

TEST_CASE("Once it has learned, a program is never a tenth slower than on the host",
          "[placement]") {
  bool isCpu = GENERATE(false, true);
  double onHost = GENERATE(1e-4, 1e-3, 0.01, 0.1, 1.0, 10.0), error = GENERATE(0.2, 1.0, 5.0),
         speedUp = GENERATE(0.3, 0.9, 1.2, 3.0, 50.0);
  Model model{onHost * error, onHost, onHost / speedUp, GENERATE(1U, 3U, 30U, 1000U)};
  History history = emptyHistory(isCpu);
  for (unsigned process = 0; process < 3; ++process)
    model.process(history);
  double plain = onHost * model.runs, seconds = model.process(history);
  CAPTURE(isCpu, onHost, error, speedUp, model.runs);
  // The loser gets another trial now and then.
  CHECK(std::min(seconds, model.process(history)) <= 1.1 * plain);
  if (speedUp >= 3 && plain >= 10)
    CHECK(seconds < plain / 2);
}

TEST_CASE("A huge loop waits for the device with nothing known", "[placement]") {
  History history = emptyHistory(GENERATE(false, true));
  Model model{100, 300, 2, 1};
  for (unsigned process = 0; process < 3; ++process) {
    model.process(history);
    CHECK(model.deviceRuns == 1);
  }
}

TEST_CASE("A device that measures slower loses the loop, and is not started again", "[placement]") {
  History history = emptyHistory(true);
  Model model{0.02, 0.02, 0.05, 100};
  model.process(history);
  CHECK(model.deviceRuns == 2);
  model.process(history);
  CHECK_FALSE(model.hasStarted);
}

TEST_CASE("The number of runs is foreseen only for the same command line", "[placement]") {
  History history = emptyHistory(false);
  Model model{0.01, 0.01, 1e-4, 1000};
  model.process(history);
  CHECK(model.deviceRuns < 950);
  model.process(history);
  CHECK(model.deviceRuns == 999);
  model.command = 2;
  model.runs = 10;
  model.process(history);
  CHECK_FALSE(model.hasStarted);
}

TEST_CASE("A run that is killed early does not undo what the last one foresaw", "[placement]") {
  History history = emptyHistory(false);
  Model model{0.01, 0.01, 1e-4, 1000};
  CHECK_FALSE(Strategy(history, 1).foreseesGain());
  model.process(history);
  CHECK(Strategy(history, 1).foreseesGain());
  CHECK_FALSE(Strategy(history, 2).foreseesGain());

  Strategy killed(history, 1);
  double cycles = model.estimate / assumedSecondsPerCycle;
  killed.add({1}, {cycles, std::uint64_t(cycles)}, {cycles, 1e6}).runs = 1;
  CHECK(Strategy(killed.summary(history, false), 1).foreseesGain());
  CHECK_FALSE(Strategy(killed.summary(history), 1).foreseesGain());
}

TEST_CASE("What the device has spared follows the host's measured speed", "[placement]") {
  Strategy strategy(emptyHistory(false), 1);
  Case &run = strategy.add({1}, {1e9, 1}, {1e9, 1e6});
  strategy.offload(run, 1e9);
  strategy.offload(run, 1e9);
  strategy.hostRan(run, 1e9, 4);
  CHECK(strategy.booksAt(0, 0).spared == Approx(8));
}

TEST_CASE("A run that Tornado has disturbed does not make the host look slow", "[placement]") {
  Strategy strategy(emptyHistory(false), 1);
  Case &run = strategy.add({1}, {1e5, 1}, {1e5, 1e6});
  strategy.hostRan(run, 1e5, 1e-4);
  for (int count = 0; count < 100; ++count) {
    strategy.hostRan(run, 1e5, 0.01, Disturbance::BySetUp);
    strategy.hostRan(run, 1e5, 6e-4, Disturbance::ByDevice);
  }
  CHECK(strategy.hostSeconds(run, 1e5) == Approx(1e-4));
  CHECK(strategy.booksAt(0, 0).spent == Approx(100 * 5e-4));
  for (int count = 0; count < 100; ++count)
    strategy.hostRan(run, 1e5, 0.1, Disturbance::ByDevice);
  CHECK(strategy.hostSeconds(run, 1e5) > 0.09);
}

TEST_CASE("A command line that lost on the device does not start it again soon", "[placement]") {
  History history = emptyHistory(false);
  Model model{0.01, 0.01, 1e-4, 1000};
  model.process(history);
  Strategy loser(history, 1);
  double cycles = model.estimate / assumedSecondsPerCycle;
  loser.offload(loser.add({1}, {cycles, std::uint64_t(cycles)}, {cycles, 1e6}), cycles);
  REQUIRE(loser.budget.isExhausted(loser.booksAt(10, 5)));
  history = loser.summary(history, false);
  for (int process = 0; process < 2; ++process) {
    model.process(history);
    CHECK_FALSE(model.hasStarted);
  }
  model.runs = 10'000;
  model.process(history);
  CHECK(model.hasStarted);
}

TEST_CASE("A plan with few work-items corrects the estimate", "[placement]") {
  Strategy strategy(emptyHistory(false), 1);
  Case &run = strategy.add({.identity = 1, .hostThreads = 16}, {1e8, 1}, {1e8, 1e7});
  CHECK(strategy.gain(run, 1e8) > 0);
  strategy.planHas(run, 256);
  CHECK(strategy.gain(run, 1e8) < 0);
}

TEST_CASE("A doubtful width is planned once, and not again in the next run", "[placement]") {
  const LoopTraits loop{.identity = 1, .hostThreads = 16};
  const Workload chunks{.cycles = 1e9, .items = 1e6, .surerItems = 2000};
  Strategy first(emptyHistory(false), 1);
  Case &run = first.add(loop, {1e9, 1}, chunks);
  REQUIRE(first.wantsTrialPlan(run));
  first.planHas(run, 72);
  CHECK_FALSE(first.wantsTrialPlan(run));

  Strategy second(first.summary({}, true), 1);
  Case &again = second.add(loop, {1e9, 1}, chunks);
  CHECK_FALSE(second.wantsTrialPlan(again));
  CHECK(second.gain(again, 1e9) < 0);

  const Workload sparseRows{.cycles = 1e9, .items = 1e7, .surerItems = 1e6};
  CHECK_FALSE(first.wantsTrialPlan(first.add({.identity = 2}, {1e9, 1}, sparseRows)));
}

TEST_CASE_METHOD(HistoryFixture, "History holds for one program on one machine", "[placement]") {
  HistoryStore(folder, circumstances).save(learned);
  History same = HistoryStore(folder, circumstances).load();
  REQUIRE(same.experiences.size() == 1);
  CHECK(same.device.build == 3);
  CHECK(same.experiences[0].host.isKnown());
  CHECK(same.experiences[0].prospect == 8);

  ++circumstances.build;
  History rebuilt = HistoryStore(folder, circumstances).load();
  CHECK_FALSE(rebuilt.experiences.at(0).host.isKnown());
  CHECK(rebuilt.experiences.at(0).device.secondsPerCycle == 6);

  circumstances.program = "another";
  CHECK(HistoryStore(folder, circumstances).load().experiences.empty());
  CHECK(HistoryStore(folder, circumstances).load().device.name == "device");
  circumstances.machine = "another";
  CHECK(HistoryStore(folder, circumstances).load().device.name.empty());
}

TEST_CASE_METHOD(HistoryFixture, "History is bounded, and its damage is forgotten", "[placement]") {
  for (unsigned program = 0; program < 140; ++program)
    HistoryStore(folder, {"machine", std::to_string(program)}).save(learned);
  CHECK(std::distance(std::filesystem::directory_iterator(folder + "/placement"), {}) == 128);

  HistoryStore store(folder + "/other", circumstances);
  learned.experiences.resize(5000);
  store.save(learned);
  CHECK(store.load().experiences.size() == HistoryStore::mostExperiences);
  for (const auto &file : std::filesystem::directory_iterator(folder + "/other/placement"))
    std::ofstream(file.path(), std::ios::app) << '1';
  CHECK(store.load().experiences.empty());
  CHECK(store.load().device.name.empty());
}

TEST_CASE("A stop for set-up does not make a time loop's round seem longer", "[placement]") {
  Strategy strategy(emptyHistory(false), 1, 16);
  Case &run = strategy.add({1}, {1e6, 1}, {1e6, 1e6});
  strategy.favour(run, 1e6, 0);
  strategy.favour(run, 1e6, 0);
  strategy.hostEnded(run, 1);
  strategy.hostEnded(run, 1.82, 0.8);
  CHECK(strategy.secondsOfRound() == Approx(0.02));
}
