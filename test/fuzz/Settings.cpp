// The input is taken as a settings file, as TORNADO_SET, and as lines of NAME=VALUE.
#include "Fuzzer.h"

#include "Support/ConfigFile.h"
#include "Support/PropertyList.h"
#include "Support/PropertySources.h"
#include "Support/Settings.h"

#include <optional>
#include <sstream>
#include <stdexcept>

using namespace tornado::runtime;

namespace {

template <class Parser> auto unlessRefused(Parser parse) -> std::optional<decltype(parse())> {
  try {
    return parse();
  } catch (const std::invalid_argument &) {
    return std::nullopt;
  }
}

Settings parseVariables(std::string_view input) {
  std::map<std::string, std::string> variables;
  std::istringstream lines{std::string(input)};
  for (std::string name; std::getline(lines, name, '=');)
    std::getline(lines, variables[name]);
  return parseSettings([&](const char *name) { return variables[name].c_str(); });
}

} // namespace

static void fuzz(std::string_view input) {
  unlessRefused([&] { return parseVariables(input); });
  auto list = unlessRefused([&] { return parsePropertyList(input); });
  auto file = unlessRefused([&] { return parseConfig(input, "input.toml"); });

  // What was accepted must not fail when a loop needs it.
  PropertySources sources("auto", list.value_or(PropertySet()), file.value_or(PropertySet()));
  const Whereabouts where{"s0", "t1", "main"};
  sources.see(where);
  sources.resolve(where, nullptr);
  sources.unmatched();
}
