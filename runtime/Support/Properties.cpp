#include "Support/Properties.h"

#include "Support/ConfigFile.h"
#include "Support/Encoding.h"
#include "Support/ForkSafeMutex.h"
#include "Support/Messages.h"
#include "Support/PropertyList.h"
#include "Support/PropertySources.h"
#include "Support/PropertyValues.h"
#include "Support/Settings.h"
#include "Support/Text.h"

#include <stdexcept>

#include <unistd.h>

namespace tornado::runtime {
namespace {

constinit ForkSafeMutex sourcesMutex;
/// Never destroyed, because loops may run during exit.
constinit PropertySources *loadedSources = nullptr;
constinit std::atomic<pid_t> loadingProcess = 0;

/// Under the lock, because the file may be a pipe that can be read only once.
PropertySources &sources() {
  std::lock_guard lock(sourcesMutex);
  if (loadedSources)
    return *loadedSources;
  try {
    PropertySet fromVariable = parsePropertyList(settings().propertyList);
    const std::string &path = settings().configFile;
    PropertySet fromFile = path.empty() ? PropertySet() : readConfigFile(path);
    loadedSources =
        new PropertySources(settings().device, std::move(fromVariable), std::move(fromFile));
  } catch (const std::invalid_argument &error) {
    fatal(error.what());
  }
  loadingProcess = getpid();
  return *loadedSources;
}

/// Runs after exit handlers and static destructors, whose loops count too.
__attribute__((destructor(101))) void warnOfUnmatchedNames() {
  if (loadingProcess != getpid())
    return;
  std::lock_guard lock(sourcesMutex);
  for (const std::string &message : loadedSources->unmatched())
    warn(message);
}

} // namespace

void PropertySet::set(std::string_view path, std::string_view value, std::string_view origin) {
  std::vector<std::string> names = namesIn(path);
  if (std::ranges::any_of(names, &std::string::empty))
    throw std::invalid_argument(std::string(origin) + ": " + inQuotes(path) +
                                " is not of the form [schedule.][task.]key");
  names.pop_back();
  std::string qualifier;
  for (const std::string &name : names)
    qualifier.append(qualifier.empty() ? "" : ".").append(name);

  // Trying the value now means that it cannot fail when a loop needs it.
  std::string key = keyOf(path);
  Setting setting{trimmed(value), std::string(origin)};
  Properties trial;
  applyProperty(trial, key, setting);
  byQualifier[qualifier][key] = std::move(setting);
}

Properties propertiesFor(const Whereabouts &where, const PropertySet *fromProgram) {
  PropertySources &loaded = sources();
  {
    std::lock_guard lock(sourcesMutex);
    loaded.see(where);
  }
  return loaded.resolve(where, fromProgram);
}

DeviceUse deviceUseInEnvironment() { return sources().deviceUse(); }

void loadProperties() { sources(); }

} // namespace tornado::runtime
