#ifndef TORNADO_RUNTIME_SUPPORT_PROFILERECORDER_H
#define TORNADO_RUNTIME_SUPPORT_PROFILERECORDER_H

#include "Support/ProfileData.h"

#include <map>
#include <set>
#include <tuple>

namespace tornado::runtime {

struct LoopProfile : LoopSummary {};
struct ScheduleProfile : ScheduleSummary {};

/// Adds up what Profile.h is told, in memory that does not grow with the number of runs. It is not
/// thread-safe.
class ProfileRecorder {
public:
  /// The timeline keeps the first `mostEvents` events.
  explicit ProfileRecorder(std::size_t mostEvents) : mostEvents(mostEvents) {}

  LoopProfile &loop(std::string_view name, std::string_view instantiation, std::string_view file,
                    unsigned line);
  ScheduleProfile &schedule(std::string_view name);

  void addDeviceRun(Account account, std::string_view device, std::uint64_t runs = 1);
  void addDeviceUse(Account account, std::string_view device);
  void addHostRun(Account account, std::string_view reason);
  void addHostTime(Account account, double seconds);
  void addOverhead(Account account, double seconds);
  void addPlan(Account account);
  void addKernel(Account account, std::string_view device, unsigned queue, Period period);
  void addBuild(Account account, std::string_view device, unsigned buildsFromSource, Period period);
  void addCopy(const CopyRecord &copy);
  void addStartup(Period period);

  ProfileData snapshot() const;

  struct Gauge {
    std::int64_t level = 0, peak = 0;

    void add(std::int64_t change) { peak = std::max(peak, level += change); }
  };
  Gauge deviceMemory, deviceData;
  double runtimeSeconds = 0, waitSeconds = 0;

private:
  struct Event {
    EventKind kind;
    Account account;
    std::string_view device;
    Period period;
    unsigned queue = 0;
    const CopySummary *copy = nullptr;
    std::uint64_t bytes = 0;
  };

  template <class Function> void charge(Account account, Function addTo);
  void addEvent(Event event);

  /// By file, line, name and instantiation, which is also the order of the report.
  std::map<std::tuple<std::string, unsigned, std::string, std::string>, LoopProfile> loops;
  std::map<std::string, ScheduleProfile> schedules;
  /// By file, line, array, direction, device and cause.
  std::map<std::tuple<std::string, unsigned, std::string, bool, std::string, std::string>,
           CopySummary, std::less<>>
      copies;
  RunTotals totals;
  double startupSeconds = 0;

  std::size_t mostEvents;
  std::vector<Event> events;
  /// What the events' views point into.
  std::set<std::string, std::less<>> deviceNames;
  std::uint64_t eventsLeftOut = 0;
};

} // namespace tornado::runtime

#endif
