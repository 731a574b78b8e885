// What ran where, and what it cost. All functions are thread-safe, and those that record do nothing
// unless a profile is wanted.
#ifndef TORNADO_RUNTIME_SUPPORT_PROFILE_H
#define TORNADO_RUNTIME_SUPPORT_PROFILE_H

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace tornado::runtime {

struct LoopProfile;
struct ScheduleProfile;

/// The same arguments give the same entry, which lives as long as the process.
LoopProfile &profileLoop(std::string_view name, std::string_view instantiation,
                         std::string_view file, unsigned line);
ScheduleProfile &profileSchedule(std::string_view name);

/// Whom a cost is charged to. Either may be null.
struct Account {
  LoopProfile *loop = nullptr;
  ScheduleProfile *schedule = nullptr;
};

/// A stretch of time, by `secondsNow`.
struct Period {
  double start = 0, seconds = 0;
};

/// A steady clock that starts with the process.
double secondsNow();

struct CopyRecord {
  /// Its loop is the one that needed the data, or else the one that wrote it.
  Account account;
  std::string_view device, array;
  bool isToDevice = false;
  std::uint64_t bytes = 0;
  /// The source line that forced the copy, and a phrase for why, such as "the host reads it".
  std::string_view file, cause;
  unsigned line = 0;
  Period period;
};

/// The ways in which a loop can run, from which `tornado tune` knows the properties that matter.
struct LoopVariants {
  /// How many nested loops its kernel can spread over work-items. 0 if it has no kernel.
  std::uint64_t dimensions = 0;
  bool hasTiles = false, hasLibrary = false;
  /// Of its largest launch.
  std::uint64_t workItems = 0;
  /// With fewer than these, most of its device is idle.
  std::uint64_t workItemsNeeded = 0;

  void add(const LoopVariants &more) {
    dimensions = std::max(dimensions, more.dimensions);
    workItems = std::max(workItems, more.workItems);
    workItemsNeeded = std::max(workItemsNeeded, more.workItemsNeeded);
    hasTiles |= more.hasTiles;
    hasLibrary |= more.hasLibrary;
  }
};

/// Adds to what is known of the account's loop, as in `recordVariants(account, {.hasTiles =
/// true})`.
void recordVariants(Account account, LoopVariants variants);
void recordDeviceRun(Account account, std::string_view device, std::uint64_t runs = 1);
/// For a device that takes a part of such a run.
void recordDeviceUse(Account account, std::string_view device);
void recordHostRun(Account account, std::string_view reason);
/// The duration of such a run.
void recordHostTime(Account account, double seconds);
void recordOverhead(Account account, double seconds);
/// A thread's time inside the runtime, and how much of that it waited for a driver.
void recordRuntimeTime(double seconds, double waitSeconds);
void recordPlan(Account account);
/// One execution of a schedule.
void recordExecution(ScheduleProfile &schedule);
/// Kernels on different queues of a device may overlap.
void recordKernel(Account account, std::string_view device, unsigned queue, Period period);
void recordBuild(Account account, std::string_view device, unsigned buildsFromSource,
                 Period period);
void recordCopy(const CopyRecord &copy);
/// A change in the memory that is held on devices, and in the program's data that is there.
void recordDeviceMemory(std::int64_t bytes);
void recordDeviceData(std::int64_t bytes);
/// Counts time spent finding platforms and creating contexts.
void recordStartup(double seconds);

/// Reads the settings, and makes this process the one that reports at exit. Idempotent.
void startProfile();

} // namespace tornado::runtime

#endif
