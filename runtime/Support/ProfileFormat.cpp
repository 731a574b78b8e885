#include "Support/ProfileFormat.h"

#include <cmath>

#include <nlohmann/json.hpp>

namespace tornado::runtime {
namespace {

using Json = nlohmann::ordered_json;

double toNanosecond(double seconds) { return std::round(seconds * 1e9) / 1e9; }

Json withCosts(Json object, const RunTotals &totals) {
  object.update({{"device_runs", totals.deviceRuns},
                 {"host_runs", totals.hostRuns},
                 {"bytes_to_device", totals.bytesToDevice},
                 {"bytes_to_host", totals.bytesToHost},
                 {"kernel_builds", totals.kernelBuilds},
                 {"kernel_seconds", toNanosecond(totals.kernelSeconds)},
                 {"copy_seconds", toNanosecond(totals.copySeconds)},
                 {"build_seconds", toNanosecond(totals.buildSeconds)},
                 {"launches", totals.launches},
                 {"plans", totals.plans},
                 {"host_seconds", toNanosecond(totals.hostSeconds)},
                 {"overhead_seconds", toNanosecond(totals.overheadSeconds)}});
  return object;
}

Json toJson(const LoopSummary &loop) {
  Json variants = Json::array();
  if (loop.variants.hasTiles)
    variants.push_back("tiles");
  if (loop.variants.hasLibrary)
    variants.push_back("library");
  return withCosts({{"name", loop.name},
                    {"instantiation", loop.instantiation},
                    {"file", loop.file},
                    {"line", loop.line},
                    {"dimensions", loop.variants.dimensions},
                    {"work_items", loop.variants.workItems},
                    {"variants", variants},
                    {"work_items_needed", loop.variants.workItemsNeeded},
                    {"device", loop.device},
                    {"devices", loop.devices},
                    {"reason", loop.reason}},
                   loop.totals);
}

Json toJson(const ScheduleSummary &schedule) {
  return withCosts(
      {{"name", schedule.name}, {"executions", schedule.executions}, {"devices", schedule.devices}},
      schedule.totals);
}

Json toJson(const CopySummary &copy) {
  return {{"file", copy.file},
          {"line", copy.line},
          {"array", copy.array},
          {"direction", copy.isToDevice ? "to_device" : "to_host"},
          {"device", copy.device},
          {"cause", copy.cause},
          {"count", copy.count},
          {"bytes", copy.bytes},
          {"seconds", toNanosecond(copy.seconds)}};
}

Json toJson(const TimelineEvent &event) {
  Json object = {{"kind", eventKindNames[static_cast<std::size_t>(event.kind)]},
                 {"start", toNanosecond(event.period.start)},
                 {"seconds", toNanosecond(event.period.seconds)}};
  if (event.kind != EventKind::Startup)
    object["device"] = event.device;
  if (event.kind == EventKind::Kernel)
    object["queue"] = event.queue;
  if (event.kind == EventKind::Copy)
    object["bytes"] = event.bytes;
  for (auto [key, index] :
       {std::pair{"loop", event.loop}, {"schedule", event.schedule}, {"copy", event.copy}})
    if (index)
      object[key] = *index;
  return object;
}

template <class Item> Json toJson(const std::vector<Item> &items) {
  Json list = Json::array();
  for (const Item &item : items)
    list.push_back(toJson(item));
  return list;
}

/// The library gives each value a line, indented by a blank for each level. With a line for each
/// record instead, a profile can be searched with grep.
std::string foldRecords(std::string_view indented) {
  std::string text;
  while (!indented.empty()) {
    std::string_view line = indented.substr(0, indented.find('\n'));
    indented.remove_prefix(std::min(line.size() + 1, indented.size()));
    if (line.starts_with(" \"") || line.starts_with("  {"))
      text.append("\n").append(line);
    else
      text.append(text.ends_with(',') ? " " : "").append(line.substr(line.find_first_not_of(' ')));
  }
  return text + '\n';
}

} // namespace

std::string formatProfileJson(const ProfileData &profile) {
  Json totals = withCosts(Json::object(), profile.totals);
  totals.update({{"startup_seconds", toNanosecond(profile.startupSeconds)},
                 {"peak_device_bytes", profile.peakDeviceBytes},
                 {"peak_data_bytes", profile.peakDataBytes},
                 {"run_seconds", toNanosecond(profile.runSeconds)},
                 {"runtime_seconds", toNanosecond(profile.runtimeSeconds)},
                 {"wait_seconds", toNanosecond(profile.waitSeconds)}});
  Json document = {{"version", profileVersion},        {"totals", totals},
                   {"loops", toJson(profile.loops)},   {"schedules", toJson(profile.schedules)},
                   {"copies", toJson(profile.copies)}, {"events_left_out", profile.eventsLeftOut},
                   {"events", toJson(profile.events)}};
  return foldRecords(document.dump(1, ' ', false, Json::error_handler_t::replace));
}

} // namespace tornado::runtime
