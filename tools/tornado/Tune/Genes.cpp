#include "Genes.h"

#include "Support/PropertySources.h"

#include <span>

namespace tornado::tune {
namespace {

using Values = std::vector<std::string>;

Values groupSizes(std::uint64_t dimensions) {
  if (dimensions == 1)
    return {"32", "64", "128", "256", "512", "1024"};
  Values sizes = {"64", "256", "16x16", "32x4", "32x8", "64x4", "128x4"};
  if (dimensions > 2)
    sizes.insert(sizes.end(), {"32x4x2", "64x2x2"});
  return sizes;
}

Values tileSizes(const Machine &machine) {
  if (machine.hasOnlyCpus)
    return {"off", "24x64x256", "48x128x64", "96x64x256", "96x256x128", "192x128x64"};
  return {"off",      "64x64x8",   "64x64x16",   "64x128x8",   "128x64x16",
          "256x64x8", "128x128x8", "128x128x16", "128x128x32", "256x128x8"};
}

double secondsOf(const runtime::RunTotals &totals) {
  // The profile does not count the launches, which are most of a small loop's cost.
  constexpr double launchSeconds = 10e-6;
  return totals.kernelSeconds + totals.copySeconds + double(totals.deviceRuns) * launchSeconds;
}

bool canBeNamed(const std::string &loop) {
  return std::ranges::none_of(runtime::namesIn(loop), &std::string::empty);
}

void dropVoidValues(std::map<std::string, std::string> &values, const std::string &programDevice) {
  auto has = [&](const char *key, std::string_view value) {
    return values.contains(key) && values.at(key) == value;
  };
  if (has("device", programDevice))
    values.erase("device");
  if (values.contains("device") ? has("device", "host") : programDevice == "host")
    std::erase_if(values, [](const auto &entry) { return entry.first != "device"; });
  if (has("library", "on"))
    for (const char *key : {"scheme", "local", "tile"})
      values.erase(key);
  if (has("scheme", "serial") || has("scheme", "coarse"))
    values.erase("local");
  if (has("scheme", "serial") || values.contains("local"))
    values.erase("tile");
  if (values.contains("local"))
    values.erase("scheme");
}

} // namespace

TunedLoops chooseLoops(const runtime::ProfileData &profile, double leastShare) {
  TunedLoops loops;
  std::map<std::string, double> seconds;
  double allSeconds = 0;
  for (const runtime::LoopSummary &loop : profile.loops) {
    const bool hasChoice =
        loop.totals.deviceRuns ||
        (loop.totals.hostRuns && (loop.variants.dimensions || loop.variants.hasLibrary));
    if (hasChoice && canBeNamed(loop.name))
      loops[loop.name].add(loop.variants);
    seconds[loop.name] += secondsOf(loop.totals);
    allSeconds += secondsOf(loop.totals);
  }
  // A call that stayed out of its library has no time in the profile, however long it took.
  std::erase_if(loops, [&](const auto &loop) {
    const double own = seconds[loop.first];
    return own < leastShare * allSeconds && !(own == 0 && loop.second.hasLibrary);
  });
  return loops;
}

GeneTable::GeneTable(const TunedLoops &loops, const Machine &machine) {
  auto add = [&](const std::string &loop, const char *key, Values values) {
    values.insert(values.begin(), "");
    table.push_back({loop, key, std::move(values)});
  };
  Values places = machine.devices;
  places.emplace_back("host");
  add("", "device", places);
  for (const auto &[name, variants] : loops) {
    add(name, "device", places);
    if (variants.hasLibrary)
      add(name, "library", {"on", "off"});
    if (variants.dimensions) {
      add(name, "scheme", {"fine", "coarse", "serial"});
      add(name, "local", groupSizes(variants.dimensions));
    }
    if (variants.hasTiles)
      add(name, "tile", tileSizes(machine));
  }
}

std::vector<Genome> GeneTable::seeds() const {
  std::vector<Genome> genomes;
  auto add = [&](std::size_t device, std::size_t library) {
    Genome genome = {device};
    for (const Gene &gene : std::span(table).subspan(1))
      genome.push_back(gene.key == "library" ? library : 0);
    if (std::ranges::find(genomes, genome) == genomes.end())
      genomes.push_back(genome);
  };
  add(0, 0);
  for (std::size_t library : {0, 1, 2})
    add(1, library);
  for (std::size_t device = 2; device < table[0].values.size(); device++)
    add(device, 0);
  return genomes;
}

Config GeneTable::configOf(const Genome &genome) const {
  Config config;
  for (std::size_t i = 0; i < table.size(); i++)
    if (genome[i])
      config[table[i].loop][table[i].key] = table[i].values[genome[i]];
  for (auto &[loop, values] : config)
    if (!loop.empty())
      dropVoidValues(values, table[0].values[genome[0]]);
  std::erase_if(config, [](const auto &entry) { return entry.second.empty(); });
  return config;
}

} // namespace tornado::tune
