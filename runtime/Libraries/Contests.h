#ifndef TORNADO_RUNTIME_LIBRARIES_CONTESTS_H
#define TORNADO_RUNTIME_LIBRARIES_CONTESTS_H

#include "Libraries/Contest.h"
#include "Libraries/Routine.h"
#include "Support/ForkSafeMutex.h"

namespace tornado::runtime {

/// The process's contest of this name, locked. It starts from what the program's last run left in
/// the cache, and is stored there at exit.
class HeldContest {
public:
  explicit HeldContest(const std::string &name);
  Contest *operator->() const { return contest; }

private:
  std::unique_lock<ForkSafeMutex> lock;
  Contest *contest;
};

/// Runs a routine in its library, and waits for it if the contest has a use for its time. Throws as
/// the routine does.
void enqueueInContest(const std::string &name, const Routine &routine, const Routine::Venue &venue,
                      std::span<const Placed> places);

} // namespace tornado::runtime

#endif
