#include "Trace.h"

#include "Timeline.h"

#include <nlohmann/json.hpp>

namespace tornado::report {

using nlohmann::json;

static double microseconds(std::int64_t nanoseconds) {
  return static_cast<double>(nanoseconds) / 1e3;
}

std::string formatTrace(const runtime::ProfileData &profile) {
  const std::vector<Lane> lanes = lanesOf(profile);
  std::string events;
  // Viewers take a thread whose id is its process's for the main one, so the two never share an id.
  int lastId = 0, process = 0, thread = 0;
  auto add = [&](const char *phase, const std::string &name, json fields) {
    fields.update({{"ph", phase}, {"name", name}, {"pid", process}, {"tid", thread}});
    events.append(events.empty() ? "\n" : ",\n").append(fields.dump());
  };
  for (std::size_t i = 0; i < lanes.size(); i++) {
    const bool isNewDevice = i == 0 || lanes[i].device != lanes[i - 1].device;
    if (isNewDevice)
      process = ++lastId;
    thread = ++lastId;
    if (isNewDevice)
      add("M", "process_name", {{"args", {{"name", lanes[i].device}}}});
    add("M", "thread_name", {{"args", {{"name", lanes[i].name}}}});
    for (const Slice &slice : lanes[i].slices) {
      json details = json::object();
      for (const auto &[label, value] : slice.details)
        details[label] = value;
      add("X", slice.title,
          {{"cat", runtime::eventKindNames[static_cast<std::size_t>(slice.kind)]},
           {"ts", microseconds(slice.start)},
           {"dur", microseconds(slice.duration)},
           {"args", std::move(details)}});
    }
  }
  return R"({"displayTimeUnit": "ns", "otherData": {"events_left_out": )" +
         std::to_string(profile.eventsLeftOut) + R"(}, "traceEvents": [)" + events + "]}\n";
}

} // namespace tornado::report
