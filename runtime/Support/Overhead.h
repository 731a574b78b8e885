// Measures the time that Tornado takes from a thread of the program, for the profile.
#ifndef TORNADO_RUNTIME_SUPPORT_OVERHEAD_H
#define TORNADO_RUNTIME_SUPPORT_OVERHEAD_H

#include "Support/Profile.h"
#include "Support/Settings.h"

namespace tornado::runtime {

/// While it lives, the thread waits for a kernel or a copy. That is no overhead.
class DeviceWait {
public:
  DeviceWait() = default;
  ~DeviceWait() {
    if (start >= 0)
      total = before + (secondsNow() - start);
  }
  DeviceWait(const DeviceWait &) = delete;
  DeviceWait &operator=(const DeviceWait &) = delete;

private:
  friend class Overhead;

  static double startIfProfiled() { return settings().profile.empty() ? -1 : secondsNow(); }

  static inline constinit thread_local double total = 0;
  double start = startIfProfiled(), before = total;
};

/// Charges the time for which it lives, less the waits. These do not nest.
class Overhead {
public:
  explicit Overhead(Account account) : account(account) {}
  ~Overhead() {
    if (start >= 0)
      recordOverhead(account, secondsNow() - start - (DeviceWait::total - waitedBefore));
  }
  Overhead(const Overhead &) = delete;
  Overhead &operator=(const Overhead &) = delete;

private:
  Account account;
  double start = DeviceWait::startIfProfiled(), waitedBefore = DeviceWait::total;
};

} // namespace tornado::runtime

#endif
