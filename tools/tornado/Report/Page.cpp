#include "Page.h"

#include "Markup.h"
#include "Support/Encoding.h"
#include "Support/ProfileFindings.h"
#include "Support/ProfileTable.h"
#include "Timeline.h"

#include <nlohmann/json.hpp>

#include <map>

namespace tornado::report {
namespace {

using namespace runtime;
using nlohmann::json;

constexpr const char *style =
#include "Page.css.inc"
    ;
constexpr const char *timelineMarkup =
#include "Timeline.html.inc"
    ;
constexpr const char *timelineScript =
#include "Timeline.js.inc"
    ;

constexpr const char *head = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
)";

std::string heading(std::string_view text) { return element("h2", text) + '\n'; }
std::string note(std::string_view text) { return element("p", text) + '\n'; }

/// The columns from `firstNumber` to `lastNumber` are set flush right.
std::string table(const Table &rows, const std::string &id, std::size_t firstNumber,
                  std::size_t lastNumber) {
  std::string html = R"(<div class="table" tabindex="0"><table id=")" + id + "\">\n";
  for (const auto &row : rows) {
    html += "<tr>";
    for (std::size_t i = 0; i < row.size(); i++)
      html += element(&row == rows.data() ? "th" : "td", row[i],
                      i >= firstNumber && i <= lastNumber ? R"( class="number")" : "");
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

std::string findingSection(const ProfileData &profile) {
  Table rows = {{"up to ms", "place", "finding", "cure"}};
  for (const Finding &finding : findingsOf(profile))
    rows.push_back(
        {formatMilliseconds(finding.seconds), finding.place, finding.problem, finding.cure});
  return rows.size() > 1 ? heading("What would save most time") + table(rows, "findings", 0, 0)
                         : "";
}

std::string timeSection(const ProfileData &profile) {
  const Table rows = timeTable(profile);
  return rows.size() > 1 ? heading("The whole run") + table(rows, "run", 1, 2) : "";
}

std::string summarySection(const RunTotals &totals) {
  std::string html = R"(<dl id="totals">)";
  auto add = [&](const char *label, const std::string &value) {
    html += "<div>" + element("dt", label) + element("dd", value) + "</div>\n";
  };
  add("Kernels", formatMilliseconds(totals.kernelSeconds) + " ms");
  add("Copies", formatMilliseconds(totals.copySeconds) + " ms");
  add("Builds", formatMilliseconds(totals.buildSeconds) + " ms");
  add("To devices", formatBytes(totals.bytesToDevice));
  add("To the host", formatBytes(totals.bytesToHost));
  add("Device runs", std::to_string(totals.deviceRuns));
  add("Host runs", std::to_string(totals.hostRuns));
  return html + "</dl>\n";
}

std::string copySection(const ProfileData &profile) {
  return heading("The costliest copies") +
         (profile.copies.empty()
              ? note("The profile lists no copies.")
              : table(copyTable(profile, profile.copies.size()), "copies", 3, 5));
}

/// What Timeline.js reads. Most slices repeat a description, so they refer to a list of those.
std::string timelineData(const ProfileData &profile) {
  json lanes = json::array(), descriptions = json::array();
  std::map<std::pair<std::string, decltype(Slice::details)>, std::size_t> indices;
  for (const Lane &lane : lanesOf(profile)) {
    json slices = json::array();
    for (const Slice &slice : lane.slices) {
      const auto [known, isNew] = indices.try_emplace({slice.title, slice.details}, indices.size());
      if (isNew) {
        json &lines = descriptions.emplace_back(json::array({printable(slice.title)}));
        for (const auto &[label, value] : slice.details)
          lines.push_back(label + ": " + printable(value));
      }
      slices.push_back(json::array({slice.start, slice.duration, known->second}));
    }
    lanes.push_back({{"device", printable(lane.device)},
                     {"name", lane.name},
                     {"kind", eventKindNames[static_cast<std::size_t>(lane.slices.front().kind)]},
                     {"slices", std::move(slices)}});
  }
  // Without '<', nothing in a name can end the script element or open a comment in it.
  std::string text;
  for (char c : json{{"lanes", std::move(lanes)}, {"descriptions", std::move(descriptions)}}.dump())
    text.append(c == '<' ? std::string("\\u003c") : std::string(1, c));
  return text;
}

std::string timelineSection(const ProfileData &profile) {
  std::string html = heading("Timeline");
  if (profile.events.empty())
    return html + note("The profile has no events.");
  if (profile.eventsLeftOut > 0)
    html += note("These are the first " + std::to_string(profile.events.size()) + " events. " +
                 std::to_string(profile.eventsLeftOut) +
                 " more were left out, but the tables count them.");
  return html + timelineMarkup + R"(<script id="events" type="application/json">)" +
         timelineData(profile) + "</script>\n<script>\n" + timelineScript + "</script>\n";
}

std::string loopSection(const ProfileData &profile) {
  std::string html = heading("Loops") + table(loopTable(profile), "loops", 2, 8);
  for (const std::string &text : profileNotes(profile))
    html += note(text);
  if (!profile.schedules.empty())
    html += heading("Schedules") + table(scheduleTable(profile), "schedules", 1, 8);
  return html;
}

} // namespace

std::string formatPage(const ProfileData &profile, const std::string &title) {
  const std::string fullTitle = "Tornado profile: " + title;
  return head + element("title", fullTitle) + "\n<style>\n" + style + "</style>\n" +
         element("h1", fullTitle) + '\n' + findingSection(profile) + timeSection(profile) +
         summarySection(profile.totals) + copySection(profile) + timelineSection(profile) +
         loopSection(profile);
}

} // namespace tornado::report
