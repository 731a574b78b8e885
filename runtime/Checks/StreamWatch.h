// Notices when the host changes a task schedule's data, and the device goes on with the old values.
#ifndef TORNADO_RUNTIME_CHECKS_STREAMWATCH_H
#define TORNADO_RUNTIME_CHECKS_STREAMWATCH_H

#include "Checks/CheckedRun.h"

namespace tornado::runtime {

/// It belongs to the data of the task schedules, and is used under their lock.
class StreamWatch {
public:
  /// Null unless races are checked.
  static StreamWatch *instance();

  /// The program's own code comes next.
  void leave(const Residency &residency);
  /// It has run.
  void enter();
  /// What devices no longer have will be sent again.
  void forgetDropped(const Residency &residency);
  /// Ends the program if the loop would use an old value.
  void check(const CheckedRun &run, const Residency &residency);

private:
  /// What devices have, and what the host had there.
  std::vector<ByteRange> watched;
  std::vector<std::byte> seen;
  IntervalSet stale;
};

} // namespace tornado::runtime

#endif
