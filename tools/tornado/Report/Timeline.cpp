#include "Timeline.h"

#include "Support/ProfileTable.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

namespace tornado::report {
namespace {

using namespace runtime;

std::string laneName(const TimelineEvent &event, const ProfileData &profile) {
  switch (event.kind) {
  case EventKind::Kernel:
    return "queue " + std::to_string(event.queue);
  case EventKind::Copy:
    if (!event.copy)
      return "copies";
    return profile.copies[*event.copy].isToDevice ? "copies to device" : "copies to host";
  case EventKind::Build:
    return "builds";
  case EventKind::Startup:
    break;
  }
  return "start-up";
}

Slice describe(const TimelineEvent &event, const ProfileData &profile) {
  Slice slice{event.kind,
              std::llround(event.period.start * 1e9),
              std::llround(event.period.seconds * 1e9),
              std::string(eventKindNames[static_cast<std::size_t>(event.kind)]),
              {}};
  auto add = [&](const char *label, const std::string &value) {
    if (!value.empty())
      slice.details.emplace_back(label, value);
  };
  if (event.kind == EventKind::Startup)
    slice.title = "starting OpenCL";
  if (event.copy) {
    const CopySummary &copy = profile.copies[*event.copy];
    slice.title =
        (copy.array.empty() ? "copy" : copy.array) + (copy.isToDevice ? " to device" : " to host");
    add("forced by", formatPlace(copy.file, copy.line));
    add("cause", copy.cause);
  }
  if (event.kind == EventKind::Copy)
    add("size", formatBytes(event.bytes));
  if (event.loop) {
    const LoopSummary &loop = profile.loops[*event.loop];
    if (event.kind == EventKind::Copy) {
      add("loop", fullName(loop));
    } else {
      slice.title = (event.kind == EventKind::Build ? "build " : "") + fullName(loop);
      add("place", formatPlace(loop.file, loop.line));
    }
  }
  if (event.schedule)
    add("schedule", profile.schedules[*event.schedule].name);
  return slice;
}

std::int64_t endOf(const Lane &lane) {
  return lane.slices.back().start + lane.slices.back().duration;
}

/// Perfetto drops a slice that overlaps another in its lane, and the page would hide it.
void spread(Lane &crowded, std::vector<Lane> &lanes) {
  constexpr std::size_t mostLanes = 16;
  // The profile rounds starts and durations separately.
  constexpr std::int64_t rounding = 2;
  std::ranges::sort(crowded.slices, {},
                    [](const Slice &slice) { return std::pair(slice.start, slice.duration); });
  std::vector<Lane> rows;
  for (Slice &slice : crowded.slices) {
    auto row = std::ranges::find_if(
        rows, [&](const Lane &lane) { return endOf(lane) <= slice.start + rounding; });
    if (row != rows.end())
      slice.start = std::max(slice.start, endOf(*row));
    else if (rows.size() < mostLanes)
      row = rows.insert(rows.end(), {crowded.device, crowded.name, {}});
    else
      row = std::ranges::min_element(rows, {}, endOf);
    row->slices.push_back(std::move(slice));
  }
  std::ranges::move(rows, std::back_inserter(lanes));
}

} // namespace

std::vector<Lane> lanesOf(const ProfileData &profile) {
  std::map<std::tuple<std::string, EventKind, unsigned, std::string>, Lane> ordered;
  for (const TimelineEvent &event : profile.events) {
    const std::string name = laneName(event, profile);
    Lane &lane = ordered[{event.device, event.kind, event.queue, name}];
    lane.device = event.device.empty() ? "host" : event.device;
    lane.name = name;
    lane.slices.push_back(describe(event, profile));
  }
  std::vector<Lane> lanes;
  for (auto &[key, lane] : ordered)
    spread(lane, lanes);
  return lanes;
}

} // namespace tornado::report
