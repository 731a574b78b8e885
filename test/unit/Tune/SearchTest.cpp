#include "Tune/Search.h"
#include "Tune/Verdict.h"

#include <catch2/catch.hpp>

using namespace tornado::tune;

namespace {

GeneTable sixLoops() {
  TunedLoops loops;
  for (const char *name : {"a", "b", "c", "d", "e", "f"})
    loops[name] = {.dimensions = 2, .hasTiles = true};
  return {loops, {{"gpu", "cpu"}}};
}

/// The GPU suits all loops but `f`, and `b` likes one size of work-group. `serial` is wrong.
Measurement model(const Config &config) {
  auto valueOf = [&](const std::string &loop, const char *key) -> std::string {
    for (const std::string &name : {loop, std::string()})
      if (config.contains(name) && config.at(name).contains(key))
        return config.at(name).at(key);
    return {};
  };
  double seconds = valueOf("b", "local") == "32x8" ? 0 : 2;
  for (const std::string loop : {"a", "b", "c", "d", "e", "f"}) {
    if (valueOf(loop, "scheme") == "serial")
      return {0.001, 0.001, "wrong"};
    seconds += valueOf(loop, "device") == (loop == "f" ? "host" : "gpu") ? 0.125 : 5;
  }
  return {seconds, seconds};
}

struct Trial {
  explicit Trial(const SearchOptions &options, Measurements earlier = {}, std::size_t most = -1)
      : known(std::move(earlier)) {
    Search search(sixLoops(), options, known);
    while (search.advance([&](const Config &config) -> std::optional<Measurement> {
      if (tried.size() == most)
        return std::nullopt;
      tried.push_back(config);
      return model(config);
    })) {
    }
    history = search.history();
  }

  Measurements known;
  std::vector<Config> tried;
  History history;
};

Verdict verdictOn(std::vector<double> winner, std::vector<double> defaults) {
  auto measure = [&](const Config &config) {
    std::vector<double> &times = config.empty() ? defaults : winner;
    const double seconds = times.at(0);
    times.erase(times.begin());
    return Measurement{seconds, seconds, seconds < 0 ? "wrong" : ""};
  };
  return remeasure(allOn("gpu"), "", measure, [&] { return !winner.empty(); });
}

} // namespace

TEST_CASE("The roulette favours time to the power of -1/2", "[tune]") {
  Dice dice(1);
  std::vector<unsigned> counts(4);
  for (int i = 0; i < 17500; i++)
    counts.at(spinRoulette({{1}, {0.1, 0.1, "wrong"}, {4}, {16}}, dice))++;
  CHECK(counts[0] == Approx(10000).epsilon(0.05));
  CHECK(counts[1] == 0);
  CHECK(counts[2] == Approx(5000).epsilon(0.05));
  CHECK(counts[3] == Approx(2500).epsilon(0.05));
  CHECK(spinRoulette({{1, 1, "wrong"}, {1, 1, "wrong"}}, dice) < 2);
}

TEST_CASE("The search starts from its seeds, keeps the best, and improves on them", "[tune]") {
  const Trial trial({.seed = GENERATE(1U, 2U, 3U), .generations = 300});
  CHECK(std::vector(trial.tried.begin(), trial.tried.begin() + 4) ==
        std::vector<Config>{{}, allOn("gpu"), allOn("cpu"), allOn("host")});
  CHECK(trial.tried.size() == trial.known.size());
  CHECK(bestOf(trial.known)->second.seconds == 0.75);

  REQUIRE(trial.history.size() == 300);
  double best = INFINITY;
  bool keepsBest = true;
  for (const auto &members : trial.history) {
    keepsBest &= members.size() == 12 && members[0].seconds <= best;
    for (const Measurement &member : members)
      best = member.isAccepted() ? std::min(best, member.seconds) : best;
  }
  CHECK(keepsBest);
}

TEST_CASE("New genomes come only from crossover and mutation", "[tune]") {
  const std::size_t first = Trial({.generations = 1}).tried.size();
  CHECK(Trial({.crossover = 0, .mutation = 0}).tried.size() == first);
  CHECK(Trial({.mutation = 0}).tried.size() > first);
  CHECK(Trial({.crossover = 0}).tried.size() > first);
}

TEST_CASE("A search that was stopped goes on as if it had not been", "[tune]") {
  const Trial whole({}), stopped({}, {}, GENERATE(0, 5, 50)), resumed({}, stopped.known);
  std::vector<Config> both = stopped.tried;
  both.insert(both.end(), resumed.tried.begin(), resumed.tried.end());
  CHECK(both == whole.tried);
  CHECK(Trial({.seed = 2}).tried != whole.tried);
}

TEST_CASE("A winner has to be clearly faster when it runs again", "[tune]") {
  using enum Verdict::Kind;
  const Verdict clear = verdictOn({1, 9, 1, 1, 1, 1}, {2, 2, 2, 3, 2, 2});
  CHECK((clear.kind == Faster && clear.rounds == 5));
  CHECK((clear.winnerSeconds == 1 && clear.defaultSeconds == 2));
  CHECK(verdictOn({1}, {2}).kind == Faster);
  CHECK(verdictOn({1, 1, 1, 1, 1}, {1.01, 1.01, 1.01, 1.01, 1.01}).kind == NoFaster);
  CHECK(verdictOn({1, 3, 1, 3, 1}, {2, 2, 2, 2, 2}).kind == NoFaster);
  CHECK(verdictOn({1, -1}, {2, 2}).kind == WinnerRejected);
  CHECK(verdictOn({5, 5, 5}, {1, -1}).kind == DefaultsRejected);
}
