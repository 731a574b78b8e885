// What the search may choose.
#ifndef TORNADO_TOOLS_TUNE_GENES_H
#define TORNADO_TOOLS_TUNE_GENES_H

#include "Config.h"
#include "Support/ProfileData.h"

namespace tornado::tune {

struct Machine {
  /// As the `device` property names them, with the one that `auto` takes first. Never empty.
  std::vector<std::string> devices;
  bool hasOnlyCpus = false;
};

/// The loops of each name. Properties cannot tell instantiations or files apart.
using TunedLoops = std::map<std::string, runtime::LoopVariants>;

/// Those that ran and could run on a device, and had at least `leastShare` of all loops' time
/// there.
TunedLoops chooseLoops(const runtime::ProfileData &profile, double leastShare);

struct Gene {
  std::string loop, key;
  /// The first is empty, and leaves the property unset.
  std::vector<std::string> values;
};

/// For each gene, an index into its values.
using Genome = std::vector<std::size_t>;

class GeneTable {
public:
  GeneTable(const TunedLoops &loops, const Machine &machine);

  const std::vector<Gene> &genes() const { return table; }

  /// The genomes that are worth trying in any program: the defaults, all on the best device, that
  /// with and without libraries, all on each other device, and all on the host.
  std::vector<Genome> seeds() const;

  /// Leaves out what other genes make void, so that genomes which run alike share a measurement.
  Config configOf(const Genome &genome) const;

private:
  /// The first gene is the whole program's device, which the loops without genes follow.
  std::vector<Gene> table;
};

} // namespace tornado::tune

#endif
