// What placement has learned, kept in the cache folder from one run of a program to the next.
#ifndef TORNADO_RUNTIME_PLACEMENT_HISTORY_H
#define TORNADO_RUNTIME_PLACEMENT_HISTORY_H

#include "Device/BinaryCache.h"
#include "Placement/Experience.h"

#include <vector>

namespace tornado::runtime {

/// Tells apart the runs whose times cannot be compared.
struct Circumstances {
  static Circumstances ofThisProcess();

  /// The processor, the drivers, and the variables that change their speed.
  std::string machine;
  /// The executable's path, and a number that a new build is likely to change.
  std::string program;
  std::uint64_t build = 0;
  std::uint64_t command = 0;
  /// What can be told without starting a driver.
  bool mayHaveGpu = false;
  unsigned cores = 1;
};

struct History {
  DeviceCosts device;
  /// The latest come first.
  std::vector<Experience> experiences;
};

/// Whatever is missing, damaged or of another version is as if it had never been learned.
class HistoryStore {
public:
  static constexpr std::size_t mostExperiences = 1024;

  /// An empty name stands for no folder.
  HistoryStore(const std::string &cacheFolder, Circumstances circumstances);

  History load() const;
  void save(History history) const;

  const Circumstances circumstances;

private:
  BinaryCache files;
  /// All programs share what is known of the device.
  std::string deviceKey, programKey;
};

} // namespace tornado::runtime

#endif
