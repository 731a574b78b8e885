// The genetic search. It knows nothing of processes or clocks.
#ifndef TORNADO_TOOLS_TUNE_SEARCH_H
#define TORNADO_TOOLS_TUNE_SEARCH_H

#include "Genes.h"
#include "Measurement.h"

#include <random>

namespace tornado::tune {

struct SearchOptions {
  std::uint64_t seed = 1;
  unsigned population = 12, generations = 40;
  /// The chance that two parents swap tails, and that one gene of a child changes.
  double crossover = 0.9, mutation = 0.05;
};

/// The members' measurements, for each generation. The last may be unfinished.
using History = std::vector<std::vector<Measurement>>;

/// The standard's distributions differ between libraries, and a seed should not.
class Dice {
public:
  explicit Dice(std::uint64_t seed) : engine(seed) {}

  std::size_t below(std::size_t bound) { return engine() % bound; }
  double fraction() { return double(engine() >> 11) * 0x1p-53; }

private:
  std::mt19937_64 engine;
};

/// Draws an index with a chance in proportion to time^-1/2. The rejected have none, unless all are.
std::size_t spinRoulette(const std::vector<Measurement> &members, Dice &dice);

/// Its course depends only on the options and the measurements. So a search that is given those of
/// an earlier one retraces it without running anything, and goes on from there.
class Search {
public:
  Search(GeneTable table, const SearchOptions &options, Measurements &known);

  /// Measures those of the next generation that are not known. False if the search is over.
  bool advance(const Measurer &measure);

  const History &history() const { return generations; }

private:
  void breed();
  void mutate(Genome &genome, double chance);

  GeneTable table;
  SearchOptions options;
  Measurements &known;
  Dice dice;
  std::vector<Genome> population;
  History generations;
};

} // namespace tornado::tune

#endif
