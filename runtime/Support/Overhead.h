// Measures the time that Tornado takes from a thread of the program.
#ifndef TORNADO_RUNTIME_SUPPORT_OVERHEAD_H
#define TORNADO_RUNTIME_SUPPORT_OVERHEAD_H

#include "Support/Profile.h"
#include "Support/Settings.h"

#include <atomic>
#include <utility>

namespace tornado::runtime {

/// Adds the time for which it lives to its thread's total. Those of one kind may nest.
template <class Kind> class Wait {
public:
  Wait() = default;
  ~Wait() {
    if (start >= 0)
      total = before + (secondsNow() - start);
  }
  Wait(const Wait &) = delete;
  Wait &operator=(const Wait &) = delete;

  static inline constinit thread_local double total = 0;

private:
  double start = Kind::isTimed() ? secondsNow() : -1, before = total;
};

struct ForDevice {
  static bool isTimed() { return !settings().profile.empty(); }
};
struct ForSetUp {
  static bool isTimed() { return true; }
};
struct ForEither : ForDevice {};

/// For a kernel or a copy.
class DeviceWait : public Wait<ForDevice> {
  Wait<ForEither> either;
};
/// For a driver's start or a build.
class SetUpWait : public Wait<ForSetUp> {
  Wait<ForEither> either;
};

/// Tells the profile that a thread of the program is inside the runtime while it lives. These may
/// nest.
class RuntimeTime {
public:
  RuntimeTime() {
    if (!ForDevice::isTimed() || std::exchange(isInside, true))
      return;
    start = secondsNow();
    waitedBefore = Wait<ForEither>::total;
  }
  ~RuntimeTime() {
    if (start < 0)
      return;
    isInside = false;
    recordRuntimeTime(secondsNow() - start, Wait<ForEither>::total - waitedBefore);
  }
  RuntimeTime(const RuntimeTime &) = delete;
  RuntimeTime &operator=(const RuntimeTime &) = delete;

private:
  static inline constinit thread_local bool isInside = false;

  double start = -1, waitedBefore = 0;
};

/// Charges the time for which it lives to the profile, less the waits for a device. These do not
/// nest.
class Overhead {
public:
  /// With `isBudgeted`, the time counts as spent too.
  Overhead(Account account, bool isBudgeted)
      : account(account), isBudgeted(isBudgeted),
        start(isBudgeted || ForDevice::isTimed() ? secondsNow() : -1) {}
  ~Overhead() {
    if (start < 0)
      return;
    double seconds = secondsNow() - start;
    recordOverhead(account, seconds - (DeviceWait::total - deviceBefore));
    if (!isBudgeted)
      return;
    seconds -= SetUpWait::total - setUpBefore;
    spent.fetch_add(seconds, std::memory_order_relaxed);
    spentInThread += seconds;
  }
  Overhead(const Overhead &) = delete;
  Overhead &operator=(const Overhead &) = delete;

  /// For time that the program would lose whatever the budget said.
  void leaveOutOfBudget() { isBudgeted = false; }

  /// By all threads, with their waits for devices and without those for set-up.
  static double secondsSpent() { return spent.load(std::memory_order_relaxed); }
  /// The same for the calling thread.
  static double secondsSpentInThread() { return spentInThread; }
  /// What this one would add to those if it ended now.
  double secondsPending() const {
    return isBudgeted ? secondsNow() - start - (SetUpWait::total - setUpBefore) : 0;
  }

private:
  static inline constinit std::atomic<double> spent = 0;
  static inline constinit thread_local double spentInThread = 0;

  RuntimeTime inside;
  Account account;
  bool isBudgeted;
  double start, deviceBefore = DeviceWait::total, setUpBefore = SetUpWait::total;
};

} // namespace tornado::runtime

#endif
