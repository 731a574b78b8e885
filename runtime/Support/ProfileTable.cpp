#include "Support/ProfileTable.h"

#include "Support/Encoding.h"
#include "Support/ProfileFindings.h"
#include "Support/Text.h"

#include <map>

namespace tornado::runtime {
namespace {

Table costHeadings(const char *first, const char *second) {
  return {{first, second, "device runs", "host runs", "kernel ms", "copy ms", "build ms",
           "to device", "to host", "devices"}};
}

std::vector<std::string> costRow(const std::string &first, const std::string &second,
                                 const RunTotals &totals, const std::vector<std::string> &devices) {
  std::string list;
  for (const std::string &device : devices)
    list.append(list.empty() ? "" : ", ").append(device);
  return {first,
          second,
          std::to_string(totals.deviceRuns),
          std::to_string(totals.hostRuns),
          formatMilliseconds(totals.kernelSeconds),
          formatMilliseconds(totals.copySeconds),
          formatMilliseconds(totals.buildSeconds),
          formatBytes(totals.bytesToDevice),
          formatBytes(totals.bytesToHost),
          list};
}

std::string formatFindings(const ProfileData &profile) {
  std::string text;
  for (unsigned number = 0; const Finding &finding : findingsOf(profile))
    text += std::to_string(++number) + ". Up to " + formatMilliseconds(finding.seconds) + " ms" +
            printable(finding.place.empty() ? "" : " at " + finding.place) + ": " +
            printable(finding.problem) + "\n   " + printable(finding.cure) + '\n';
  return text.empty() ? "" : "What would save most time:\n" + text + '\n';
}

} // namespace

std::string fullName(const LoopSummary &loop) {
  return loop.instantiation.empty() ? loop.name : loop.name + " [" + loop.instantiation + ']';
}

std::string formatPlace(const std::string &file, unsigned line) {
  if (file.empty())
    return "(unknown)";
  return line == 0 ? file : file + ':' + std::to_string(line);
}

std::string formatMilliseconds(double seconds) { return decimal(seconds * 1e3, 2); }

std::string formatBytes(std::uint64_t bytes) {
  if (bytes < 1000)
    return std::to_string(bytes) + " B";
  constexpr std::array units = {" kB", " MB", " GB", " TB"};
  std::size_t unit = 0;
  double amount = static_cast<double>(bytes) / 1000;
  for (; amount >= 999.995 && unit + 1 < units.size(); unit++)
    amount /= 1000;
  return decimal(amount, 2) + units[unit];
}

Table timeTable(const ProfileData &profile) {
  Table rows = {{"time in", "ms", "share"}};
  if (profile.runSeconds <= 0)
    return rows;
  auto add = [&](const char *part, double seconds) {
    rows.push_back(
        {part, formatMilliseconds(seconds), decimal(100 * seconds / profile.runSeconds, 0) + '%'});
  };
  const RestOfRun rest(profile);
  add("the host's own code", rest.ownCode);
  add("loops on the host", profile.totals.hostSeconds);
  add("Tornado's overhead", rest.overhead);
  add("start-up", profile.startupSeconds);
  add("builds", profile.totals.buildSeconds);
  add("copies", profile.totals.copySeconds);
  add("kernels", profile.totals.kernelSeconds);
  if (rest.overlap > profile.runSeconds / 200)
    add("several of these at once", -rest.overlap);
  add("the whole run", profile.runSeconds);
  return rows;
}

Table loopTable(const ProfileData &profile) {
  Table rows = costHeadings("loop", "place");
  for (const LoopSummary &loop : profile.loops)
    rows.push_back(
        costRow(fullName(loop), formatPlace(loop.file, loop.line), loop.totals, loop.devices));
  rows.push_back(costRow("total", "", profile.totals, {}));
  return rows;
}

Table scheduleTable(const ProfileData &profile) {
  Table rows = costHeadings("schedule", "executions");
  for (const ScheduleSummary &schedule : profile.schedules)
    rows.push_back(costRow(schedule.name, std::to_string(schedule.executions), schedule.totals,
                           schedule.devices));
  return rows;
}

Table copyTable(const ProfileData &profile, std::size_t mostCopies) {
  Table rows = {
      {"forced by", "array", "direction", "copies", "size", "copy ms", "cause", "device"}};
  std::multimap<std::pair<double, std::uint64_t>, const CopySummary &, std::greater<>> byCost;
  for (const CopySummary &copy : profile.copies)
    byCost.emplace(std::pair(copy.seconds, copy.bytes), copy);
  for (const auto &[cost, copy] : byCost) {
    if (rows.size() > mostCopies)
      break;
    rows.push_back({formatPlace(copy.file, copy.line), copy.array,
                    copy.isToDevice ? "to device" : "to host", std::to_string(copy.count),
                    formatBytes(copy.bytes), formatMilliseconds(copy.seconds), copy.cause,
                    copy.device});
  }
  return rows;
}

std::vector<std::string> profileNotes(const ProfileData &profile) {
  std::vector<std::string> notes;
  for (const LoopSummary &loop : profile.loops)
    if (!loop.reason.empty())
      notes.push_back(fullName(loop) + " ran on the host: " + loop.reason);
  if (profile.startupSeconds > 0)
    notes.push_back("Starting OpenCL took " + formatMilliseconds(profile.startupSeconds) + " ms.");
  if (profile.peakDataBytes > 0)
    notes.push_back("Devices held at most " + formatBytes(profile.peakDeviceBytes) + ", for " +
                    formatBytes(profile.peakDataBytes) + " of data.");
  return notes;
}

std::string formatProfileTable(const ProfileData &profile, std::size_t mostCopies) {
  std::string text = formatFindings(profile);
  if (Table parts = timeTable(profile); parts.size() > 1)
    text += formatColumns(parts) + '\n';
  text += formatColumns(loopTable(profile));
  for (const std::string &note : profileNotes(profile))
    text.append(printable(note)).append("\n");
  if (!profile.schedules.empty())
    text += '\n' + formatColumns(scheduleTable(profile));
  if (!profile.copies.empty()) {
    text += "\nThe costliest copies";
    if (profile.copies.size() > mostCopies)
      text += ", " + std::to_string(mostCopies) + " of " + std::to_string(profile.copies.size());
    text += ":\n" + formatColumns(copyTable(profile, mostCopies));
  }
  return text;
}

} // namespace tornado::runtime
