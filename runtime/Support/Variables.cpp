#include "Support/Variables.h"

#include "Support/Encoding.h"
#include "Support/Messages.h"
#include "Support/Settings.h"
#include "Support/Text.h"

#include <unistd.h>

namespace tornado::runtime {
namespace {

constexpr std::string_view variablePrefix = "TORNADO_";

/// The compiler's come last.
std::vector<std::string> knownEndings() {
  std::vector<std::string> endings;
  for (const std::string &name : namesOfVariables())
    endings.push_back(name.substr(variablePrefix.size()));
  endings.insert(endings.end(), {"FLAGS", "HOST_CC", "HOST_CXX"});
  return endings;
}

/// Tornado's own for its tests, and those by which a cluster's modules describe any package.
bool isTolerated(std::string_view ending) {
  return std::ranges::count(
      std::initializer_list<std::string_view>{"WRAPPER_DEPTH", "DUMP_IR", "FAULT_AT_LINE", "BUILD",
                                              "ROOT", "HOME", "DIR", "PREFIX", "PATH", "BIN", "LIB",
                                              "INC", "INCLUDE", "VERSION"},
      ending);
}

} // namespace

void warnOfUnknownVariables() {
  for (char **entry = environ; entry && *entry; ++entry) {
    std::string_view name(*entry);
    if (!name.starts_with(variablePrefix))
      continue;
    name = name.substr(0, name.find('='));
    std::string_view ending = name.substr(variablePrefix.size());
    std::vector<std::string> known = knownEndings();
    if (std::ranges::count(known, ending) || isTolerated(ending))
      continue;
    warn("the variable " + inQuotes(name) + " has no effect; did you mean " +
         inQuotes(std::string(variablePrefix).append(nearestChoice(ending, known))) + '?');
  }
}

} // namespace tornado::runtime
