#include "Tune/Genes.h"
#include "Support/ConfigFile.h"
#include "Support/PropertySources.h"

#include <catch2/catch.hpp>

using namespace tornado::tune;
namespace runtime = tornado::runtime;

static runtime::LoopSummary loopThatTook(const char *name, double seconds,
                                         runtime::LoopVariants variants = {1}) {
  runtime::LoopSummary loop;
  loop.name = name;
  loop.variants = variants;
  (seconds > 0 ? loop.totals.deviceRuns : loop.totals.hostRuns) = 1;
  loop.totals.kernelSeconds = seconds;
  return loop;
}

static std::string namesOf(const TunedLoops &loops) {
  std::string names;
  for (const auto &[name, variants] : loops)
    names += name + ' ';
  return names;
}

/// What is left of these values of the loop `l`.
static std::string expressed(const std::map<std::string, std::string> &values,
                             const std::string &programDevice = "") {
  const GeneTable table({{"l", {2, true, true}}}, {{"gpu"}});
  Genome genome;
  for (const Gene &gene : table.genes()) {
    const std::string value = gene.loop.empty()           ? programDevice
                              : values.contains(gene.key) ? values.at(gene.key)
                                                          : "";
    genome.push_back(std::ranges::find(gene.values, value) - gene.values.begin());
  }
  return describe(table.configOf(genome));
}

TEST_CASE("Only loops that have a choice and take time get genes", "[tune]") {
  runtime::ProfileData profile;
  profile.loops = {loopThatTook("long", 10),
                   loopThatTook("short", 0.01),
                   loopThatTook("often", 0.01),
                   loopThatTook("twice", 0.08),
                   loopThatTook("twice", 0.08, {3, true}),
                   loopThatTook("refused", 0, {}),
                   loopThatTook("fft", 0, {.hasLibrary = true})};
  profile.loops[2].totals.deviceRuns = 100'000;
  const TunedLoops loops = chooseLoops(profile, 0.01);
  CHECK(namesOf(loops) == "fft long often twice ");
  CHECK((loops.at("twice").dimensions == 3 && loops.at("twice").hasTiles));
  CHECK(namesOf(chooseLoops(profile, 0)) == "fft long often short twice ");

  const GeneTable table(loops, {{"gpu"}});
  std::map<std::string, std::string> keys;
  for (const Gene &gene : table.genes())
    keys[gene.loop] += gene.key + ' ';
  CHECK(keys["fft"] == "device library ");
  CHECK(keys["long"] == "device scheme local ");
  CHECK(keys["twice"] == "device scheme local tile ");
}

TEST_CASE("Genes that others make void are left out", "[tune]") {
  CHECK(expressed({}) == "the defaults");
  CHECK(expressed({{"device", "host"}, {"local", "64"}}) == "l.device=host");
  CHECK(expressed({{"local", "64"}, {"library", "on"}}, "host") == "device=host");
  CHECK(expressed({{"device", "gpu"}}, "gpu") == "device=gpu");
  CHECK(expressed({{"device", "gpu"}, {"tile", "off"}}, "host") ==
        "device=host,l.device=gpu,l.tile=off");
  CHECK(expressed({{"library", "on"}, {"tile", "off"}}) == "l.library=on");
  CHECK(expressed({{"scheme", "fine"}, {"local", "64"}, {"tile", "off"}}) == "l.local=64");
  CHECK(expressed({{"scheme", "coarse"}, {"local", "64"}, {"tile", "off"}}) ==
        "l.scheme=coarse,l.tile=off");
}

TEST_CASE("The runtime accepts every value of every gene", "[tune]") {
  const GeneTable table({{"a", {1, true, true}}, {"b", {3}}},
                        {{"gpu", "2"}, GENERATE(false, true)});
  for (const Gene &gene : table.genes())
    for (std::size_t i = 1; i < gene.values.size(); i++)
      CHECK_NOTHROW(runtime::parseConfig(formatToml({{gene.loop, {{gene.key, gene.values[i]}}}}),
                                         "tuned.toml"));
}

TEST_CASE("Any loop's name reaches the runtime through TOML", "[tune]") {
  const std::string name = GENERATE("main#2", "device", "operator()", "operator\"\"_x", "f<a.b, 1>",
                                    "größe", "a\\b\x7F\n=", "~Grid", "operator[]#3");
  const Config config = {{"", {{"device", "gpu"}}}, {name, {{"device", "host"}, {"local", "8"}}}};
  const runtime::PropertySources sources("auto", {},
                                         runtime::parseConfig(formatToml(config), "tuned.toml"));
  CHECK(sources.resolve({"", "", name}, nullptr).device == "host");
  CHECK(sources.resolve({"", "", name}, nullptr).local[0] == 8);
  CHECK(sources.resolve({"", "", "other"}, nullptr).device == "gpu");
}
