#include "Support/ProfileFormat.h"

#include "Support/Encoding.h"
#include "Support/Text.h"

namespace tornado::runtime {
namespace {

std::string jsonString(std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string json = "\"";
  for (char c : validUtf8(text)) {
    if (c == '"' || c == '\\')
      json += {'\\', c};
    else if (static_cast<unsigned char>(c) < 0x20)
      json += {'\\', 'u', '0', '0', hex[c >> 4], hex[c & 15]};
    else
      json += c;
  }
  return json + '"';
}

/// A JSON object on one line.
class Object {
public:
  Object &text(const char *key, std::string_view value) { return add(key, jsonString(value)); }
  Object &count(const char *key, std::uint64_t value) { return add(key, std::to_string(value)); }
  Object &seconds(const char *key, double value) { return add(key, decimal(value, 9)); }
  Object &index(const char *key, std::optional<std::size_t> value) {
    return value ? count(key, *value) : *this;
  }

  Object &texts(const char *key, const std::vector<std::string> &values) {
    std::string list;
    for (const std::string &value : values)
      list.append(list.empty() ? "" : ", ").append(jsonString(value));
    return add(key, '[' + list + ']');
  }

  Object &totals(const RunTotals &totals) {
    return count("device_runs", totals.deviceRuns)
        .count("host_runs", totals.hostRuns)
        .count("bytes_to_device", totals.bytesToDevice)
        .count("bytes_to_host", totals.bytesToHost)
        .count("kernel_builds", totals.kernelBuilds)
        .seconds("kernel_seconds", totals.kernelSeconds)
        .seconds("copy_seconds", totals.copySeconds)
        .seconds("build_seconds", totals.buildSeconds)
        .count("launches", totals.launches)
        .count("plans", totals.plans)
        .seconds("host_seconds", totals.hostSeconds)
        .seconds("overhead_seconds", totals.overheadSeconds);
  }

  std::string json() const { return '{' + fields + '}'; }

private:
  Object &add(const char *key, const std::string &value) {
    fields.append(fields.empty() ? "\"" : ", \"").append(key).append("\": ").append(value);
    return *this;
  }

  std::string fields;
};

std::string toJson(const LoopSummary &loop) {
  std::vector<std::string> variants;
  if (loop.variants.hasTiles)
    variants.emplace_back("tiles");
  if (loop.variants.hasLibrary)
    variants.emplace_back("library");
  return Object()
      .text("name", loop.name)
      .text("instantiation", loop.instantiation)
      .text("file", loop.file)
      .count("line", loop.line)
      .count("dimensions", loop.variants.dimensions)
      .count("work_items", loop.variants.workItems)
      .texts("variants", variants)
      .text("device", loop.device)
      .texts("devices", loop.devices)
      .text("reason", loop.reason)
      .totals(loop.totals)
      .json();
}

std::string toJson(const ScheduleSummary &schedule) {
  return Object()
      .text("name", schedule.name)
      .count("executions", schedule.executions)
      .texts("devices", schedule.devices)
      .totals(schedule.totals)
      .json();
}

std::string toJson(const CopySummary &copy) {
  return Object()
      .text("file", copy.file)
      .count("line", copy.line)
      .text("array", copy.array)
      .text("direction", copy.isToDevice ? "to_device" : "to_host")
      .text("device", copy.device)
      .text("cause", copy.cause)
      .count("count", copy.count)
      .count("bytes", copy.bytes)
      .seconds("seconds", copy.seconds)
      .json();
}

std::string toJson(const TimelineEvent &event) {
  Object object;
  object.text("kind", eventKindNames[static_cast<std::size_t>(event.kind)])
      .seconds("start", event.period.start)
      .seconds("seconds", event.period.seconds);
  if (event.kind != EventKind::Startup)
    object.text("device", event.device);
  if (event.kind == EventKind::Kernel)
    object.count("queue", event.queue);
  if (event.kind == EventKind::Copy)
    object.count("bytes", event.bytes);
  return object.index("loop", event.loop)
      .index("schedule", event.schedule)
      .index("copy", event.copy)
      .json();
}

template <class Item> std::string toJson(const std::vector<Item> &items) {
  std::string json = "[";
  for (const Item &item : items)
    json.append(&item == items.data() ? "\n  " : ",\n  ").append(toJson(item));
  return json + ']';
}

} // namespace

std::string formatProfileJson(const ProfileData &profile) {
  std::string json = "{\"version\": " + std::to_string(profileVersion);
  auto add = [&](const char *key, const std::string &value) {
    json.append(",\n \"").append(key).append("\": ").append(value);
  };
  add("totals", Object()
                    .totals(profile.totals)
                    .seconds("startup_seconds", profile.startupSeconds)
                    .count("peak_device_bytes", profile.peakDeviceBytes)
                    .count("peak_data_bytes", profile.peakDataBytes)
                    .json());
  add("loops", toJson(profile.loops));
  add("schedules", toJson(profile.schedules));
  add("copies", toJson(profile.copies));
  add("events_left_out", std::to_string(profile.eventsLeftOut));
  add("events", toJson(profile.events));
  return json + "}\n";
}

} // namespace tornado::runtime
