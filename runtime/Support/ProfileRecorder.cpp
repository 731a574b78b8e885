#include "Support/ProfileRecorder.h"

#include <algorithm>

namespace tornado::runtime {
namespace {

void addOnce(std::vector<std::string> &devices, std::string_view device) {
  if (std::ranges::find(devices, device) == devices.end())
    devices.emplace_back(device);
}

} // namespace

LoopProfile &ProfileRecorder::loop(std::string_view name, std::string_view instantiation,
                                   std::string_view file, unsigned line) {
  auto [position, isNew] =
      loops.try_emplace({std::string(file), line, std::string(name), std::string(instantiation)});
  LoopProfile &entry = position->second;
  if (isNew)
    std::tie(entry.file, entry.line, entry.name, entry.instantiation) = position->first;
  return entry;
}

ScheduleProfile &ProfileRecorder::schedule(std::string_view name) {
  ScheduleProfile &entry = schedules[std::string(name)];
  entry.name = name;
  return entry;
}

template <class Function> void ProfileRecorder::charge(Account account, Function addTo) {
  addTo(totals);
  if (account.loop)
    addTo(account.loop->totals);
  if (account.schedule)
    addTo(account.schedule->totals);
}

void ProfileRecorder::addEvent(Event event) {
  if (events.size() == mostEvents) {
    eventsLeftOut++;
    return;
  }
  auto name = deviceNames.find(event.device);
  event.device = name != deviceNames.end() ? *name : *deviceNames.emplace(event.device).first;
  events.push_back(event);
}

void ProfileRecorder::addDeviceRun(Account account, std::string_view device, std::uint64_t runs) {
  charge(account, [&](RunTotals &sum) { sum.deviceRuns += runs; });
  if (account.loop)
    account.loop->device = device;
  addDeviceUse(account, device);
}

void ProfileRecorder::addDeviceUse(Account account, std::string_view device) {
  if (account.loop)
    addOnce(account.loop->devices, device);
  if (account.schedule)
    addOnce(account.schedule->devices, device);
}

void ProfileRecorder::addHostRun(Account account, std::string_view reason) {
  charge(account, [](RunTotals &sum) { sum.hostRuns++; });
  if (account.loop && !reason.empty())
    account.loop->reason = reason;
}

void ProfileRecorder::addHostTime(Account account, double seconds) {
  charge(account, [&](RunTotals &sum) { sum.hostSeconds += seconds; });
}

void ProfileRecorder::addOverhead(Account account, double seconds) {
  charge(account, [&](RunTotals &sum) { sum.overheadSeconds += seconds; });
}

void ProfileRecorder::addPlan(Account account) {
  charge(account, [](RunTotals &sum) { sum.plans++; });
}

void ProfileRecorder::addKernel(Account account, std::string_view device, unsigned queue,
                                Period period) {
  charge(account, [&](RunTotals &sum) {
    sum.launches++;
    sum.kernelSeconds += period.seconds;
  });
  addEvent({EventKind::Kernel, account, device, period, queue});
}

void ProfileRecorder::addBuild(Account account, std::string_view device, unsigned buildsFromSource,
                               Period period) {
  charge(account, [&](RunTotals &sum) {
    sum.kernelBuilds += buildsFromSource;
    sum.buildSeconds += period.seconds;
  });
  if (buildsFromSource > 0 || period.seconds > 0)
    addEvent({EventKind::Build, account, device, period});
}

void ProfileRecorder::addCopy(const CopyRecord &copy) {
  charge(copy.account, [&](RunTotals &sum) {
    (copy.isToDevice ? sum.bytesToDevice : sum.bytesToHost) += copy.bytes;
    sum.copySeconds += copy.period.seconds;
  });
  std::tuple key(copy.file, copy.line, copy.array, copy.isToDevice, copy.device, copy.cause);
  auto position = copies.find(key);
  if (position == copies.end()) {
    position = copies.emplace(key, CopySummary()).first;
    CopySummary &added = position->second;
    std::tie(added.file, added.line, added.array, added.isToDevice, added.device, added.cause) =
        key;
  }
  CopySummary &summary = position->second;
  summary.count++;
  summary.bytes += copy.bytes;
  summary.seconds += copy.period.seconds;
  addEvent({EventKind::Copy, copy.account, copy.device, copy.period, 0, &summary, copy.bytes});
}

void ProfileRecorder::addStartup(Period period) {
  startupSeconds += period.seconds;
  addEvent({EventKind::Startup, {}, {}, period});
}

ProfileData ProfileRecorder::snapshot() const {
  ProfileData data;
  data.totals = totals;
  data.startupSeconds = startupSeconds;
  data.runtimeSeconds = runtimeSeconds;
  data.waitSeconds = waitSeconds;
  data.peakDeviceBytes = deviceMemory.peak;
  data.peakDataBytes = deviceData.peak;
  data.eventsLeftOut = eventsLeftOut;

  std::map<const void *, std::optional<std::size_t>> indices;
  auto list = [&](const auto &entry, auto &summaries) {
    indices[&entry] = summaries.size();
    summaries.push_back(entry);
  };
  for (const auto &[key, entry] : loops)
    list(entry, data.loops);
  for (const auto &[key, entry] : schedules)
    list(entry, data.schedules);
  for (const auto &[key, entry] : copies)
    list(entry, data.copies);

  for (const Event &event : events)
    data.events.push_back({event.kind, event.period, std::string(event.device), event.queue,
                           event.bytes, indices[event.account.loop],
                           indices[event.account.schedule], indices[event.copy]});
  return data;
}

} // namespace tornado::runtime
