// Tests the word of a `resident` clause, while code runs that Tornado cannot see.
#ifndef TORNADO_RUNTIME_CHECKS_RESIDENTWATCH_H
#define TORNADO_RUNTIME_CHECKS_RESIDENTWATCH_H

#include "Checks/CheckedRun.h"
#include "Checks/PageTrap.h"

namespace tornado::runtime {

/// Whole pages are protected. The rest may share pages with anything, and is only compared.
class ResidentWatch {
public:
  ResidentWatch() = default;
  ~ResidentWatch();
  ResidentWatch(const ResidentWatch &) = delete;
  ResidentWatch &operator=(const ResidentWatch &) = delete;

  /// A clause has only addresses, so the names come from the loops.
  void learnNames(const CheckedRun &run);

  /// `statement` is the place of the call.
  void start(const IntervalSet &resident, std::string statement);
  /// Ends the program if the bytes were used meanwhile.
  void stop();

private:
  struct Name {
    const CheckedLoop *loop = nullptr;
    Index array = 0;
    std::uintptr_t base = 0;
    ByteRange bytes;
  };
  struct Edge {
    ByteRange bytes;
    std::vector<std::byte> contents;
  };

  void report(const char *verb, std::uintptr_t address, bool isSure) const;

  /// By their first bytes.
  std::map<std::uintptr_t, Name> names;
  std::string place;
  IntervalSet watched;
  std::vector<std::unique_ptr<PageTrap>> traps;
  std::vector<Edge> edges;
};

} // namespace tornado::runtime

#endif
