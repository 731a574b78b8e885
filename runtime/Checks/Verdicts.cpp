#include "Checks/Verdicts.h"

#include "Support/ForkSafeMutex.h"
#include "Support/Lazy.h"
#include "Support/Messages.h"

#include <set>

namespace tornado::runtime {
namespace {

std::string settingFor(Checks checks) {
  std::string names;
  for (auto [isOn, name] : {std::pair{checks.results, "results"},
                            std::pair{checks.bounds, "bounds"}, std::pair{checks.races, "races"}})
    if (isOn)
      names += (names.empty() ? "" : ",") + std::string(name);
  return "TORNADO_CHECK=" + names;
}

bool isNewWarning(const std::string &text) {
  static constinit ForkSafeMutex mutex;
  static constinit Lazy<std::set<std::string>> given;
  std::lock_guard lock(mutex);
  return given.get([] { return std::set<std::string>(); }).insert(text).second;
}

} // namespace

void reportFinding(Checks check, const std::string &message) {
  fatal(settingFor(check) + ": " + message);
}

void reportGap(Checks checks, const std::string &subject, const std::string &reason,
               const std::string &detail) {
  const Checks &wanted = settings().checks;
  checks = {checks.results && wanted.results, checks.bounds && wanted.bounds,
            checks.races && wanted.races};
  if (!checks.any())
    return;
  std::string text = settingFor(checks) + " does not cover " + subject + ": " + reason;
  if (isNewWarning(text))
    warn(detail.empty() ? text : text + " (" + detail + ')');
}

} // namespace tornado::runtime
