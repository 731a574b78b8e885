#ifndef TORNADO_RUNTIME_SUPPORT_SETTINGS_H
#define TORNADO_RUNTIME_SUPPORT_SETTINGS_H

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace tornado::runtime {

struct Checks {
  bool results = false, bounds = false, races = false;

  bool any() const { return results || bounds || races; }
};

struct Settings {
  /// In lower case.
  std::string device = "auto";
  /// Under an MPI launcher: the number of this process among those on its machine.
  std::optional<unsigned> localRank;
  bool requireDevice = false;
  bool zeroCopy = true;
  /// Whether Linux may be asked which pages the host has written.
  bool watchesPages = true;
  /// Whether a driver may use an allocator that the program defines.
  bool sharesAllocator = false;
  /// False if `auto` goes by estimates alone, and so chooses alike in each run.
  bool measuresPlacement = true;
  /// Empty for no profile, "1" for a table, or else the absolute path of a JSON file.
  std::string profile;
  /// An absolute path, or empty when there is no place for a cache.
  std::string cacheDir;
  bool logFallback = false, logPlan = false, logCopies = false, logKernels = false;
  Checks checks;
  /// The properties' sources, unread.
  std::string propertyList, configFile;
  /// Differs between settings under which loops take different times.
  std::string keyOfTimes;
};

/// The environment's settings, as they were at the first call. A bad value ends the program.
const Settings &settings();

/// Throws std::invalid_argument, with a message for the user, on a bad value.
Settings parseSettings(const std::function<const char *(const char *)> &getVariable);

/// All of the runtime's variables.
std::vector<std::string> namesOfVariables();

} // namespace tornado::runtime

#endif
