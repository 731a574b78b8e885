#include "Search.h"

#include <cmath>
#include <numeric>

namespace tornado::tune {

static double fitnessOf(const Measurement &member) {
  return member.isAccepted() ? 1 / std::sqrt(member.seconds) : 0;
}

std::size_t spinRoulette(const std::vector<Measurement> &members, Dice &dice) {
  std::vector<double> ends(members.size());
  std::transform_inclusive_scan(members.begin(), members.end(), ends.begin(), std::plus(),
                                fitnessOf);
  if (ends.back() == 0)
    return dice.below(members.size());
  return std::ranges::upper_bound(ends, dice.fraction() * ends.back()) - ends.begin();
}

Search::Search(GeneTable genes, const SearchOptions &options, Measurements &known)
    : table(std::move(genes)), options(options), known(known), dice(options.seed),
      population(table.seeds()) {
  // A wholly random genome would send the data back and forth between nearly all loops, so the
  // others start from the defaults or the best device, and differ in a few genes.
  const double genesChanged = 1.5 + std::log2(table.genes().size()) / 4;
  while (population.size() < options.population) {
    Genome genome = population[dice.below(4) == 0 ? 0 : 1];
    mutate(genome, genesChanged / double(table.genes().size()));
    population.push_back(std::move(genome));
  }
}

bool Search::advance(const Measurer &measure) {
  if (generations.size() >= options.generations)
    return false;
  generations.emplace_back();
  for (const Genome &genome : population) {
    const Config config = table.configOf(genome);
    if (!known.contains(config)) {
      std::optional<Measurement> measurement = measure(config);
      if (!measurement)
        return false;
      known[config] = std::move(*measurement);
    }
    generations.back().push_back(known[config]);
  }
  breed();
  return true;
}

void Search::breed() {
  const std::vector<Measurement> &members = generations.back();
  std::vector<Genome> children = {
      population[std::ranges::max_element(members, {}, fitnessOf) - members.begin()]};
  while (children.size() < options.population) {
    Genome first = population[spinRoulette(members, dice)];
    Genome second = population[spinRoulette(members, dice)];
    if (first.size() > 1 && dice.fraction() < options.crossover) {
      const std::size_t cut = 1 + dice.below(first.size() - 1);
      std::swap_ranges(first.begin() + cut, first.end(), second.begin() + cut);
    }
    for (Genome *child : {&first, &second}) {
      mutate(*child, options.mutation);
      children.push_back(std::move(*child));
    }
  }
  children.resize(options.population);
  population = std::move(children);
}

void Search::mutate(Genome &genome, double chance) {
  for (std::size_t i = 0; i < genome.size(); i++)
    if (dice.fraction() < chance) {
      const std::size_t count = table.genes()[i].values.size();
      genome[i] = (genome[i] + 1 + dice.below(count - 1)) % count;
    }
}

} // namespace tornado::tune
