#include "Support/ProfileFindings.h"

#include "Support/ProfileTable.h"
#include "tornado/Support/Cures.h"

#include <map>

namespace tornado::runtime {
namespace {

using Findings = std::vector<Finding>;

bool says(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

std::string counted(std::uint64_t count, const std::string &noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

std::string cureOfCopy(const CopySummary &copy) {
  if (copy.isToDevice)
    return "Let marked loops make the changes to it, and keep calls of unseen code out of the time "
           "loop; --tornado-report names those.";
  if (says(copy.cause, "cannot follow"))
    return "Compile that code with --tornado-whole-program, or name the array in the 'resident' "
           "clause of a schedule.";
  if (says(copy.cause, "memory is full") || says(copy.cause, "batches"))
    return "Raise 'memory_limit' if it is set, or use a device with more memory.";
  if (says(copy.cause, "host runs the loop"))
    return "Get that loop onto the device too; TORNADO_LOG=fallback says why it is not.";
  if (says(copy.cause, "cannot stay") || says(copy.cause, "temporary"))
    return "Give the array a longer life, and compile the callers with --tornado-whole-program.";
  return "Do that work in a marked loop, or do it less often than at each step.";
}

/// One copy of an array each way is the price of any offloading.
void addCopies(const ProfileData &profile, Findings &findings) {
  std::map<std::tuple<std::string, unsigned, bool>, std::vector<const CopySummary *>> byStatement;
  for (const CopySummary &copy : profile.copies)
    if (copy.count > 1)
      byStatement[{copy.file, copy.line, copy.isToDevice}].push_back(&copy);
  for (const auto &[statement, copies] : byStatement) {
    const CopySummary &worst = **std::ranges::max_element(copies, {}, &CopySummary::seconds);
    std::uint64_t count = 0, bytes = 0;
    double saving = 0;
    bool hasOthers = false;
    for (const CopySummary *copy : copies) {
      count += copy->count;
      bytes += copy->bytes;
      saving += copy->seconds - copy->seconds / double(copy->count);
      hasOthers |= copy->array != worst.array;
    }
    findings.push_back({saving, formatPlace(worst.file, worst.line),
                        "This forces " + std::to_string(count) + " copies of '" + worst.array +
                            (hasOthers ? "' and other arrays" : "'") +
                            (worst.isToDevice ? " to the device, " : " to the host, ") +
                            formatBytes(bytes) + " in all, because " + worst.cause + '.',
                        cureOfCopy(worst)});
  }
}

std::string cureOfHostRuns(const std::string &reason) {
  if (const char *cure = cureFor(reason))
    return std::string("To offload it, ") + cure + '.';
  if (says(reason, "[tornado-device]") || says(reason, " is missing"))
    return "Run 'tornado doctor'.";
  if (says(reason, "[tornado-"))
    return "The manual's page of diagnostics has the cure under that name.";
  if (says(reason, "'if' clause") || says(reason, "'host'") || says(reason, "maps it there"))
    return "Change that, if the loop is meant for a device.";
  return "Name a device in TORNADO_DEVICE to compare. Later runs build on what this one has "
         "learnt.";
}

void addLoop(const LoopSummary &loop, const ProfileData &profile, Findings &findings) {
  const RunTotals &totals = loop.totals;
  const std::string name = "Loop '" + fullName(loop) + "' ",
                    place = formatPlace(loop.file, loop.line);
  // A fallback whose end the runtime does not see lies somewhere in the host's own time.
  bool isUntimed = totals.hostSeconds == 0 && says(loop.reason, "[tornado-");
  if (!loop.reason.empty())
    findings.push_back({isUntimed ? RestOfRun(profile).ownCode : totals.hostSeconds, place,
                        name + "ran on the host: " + loop.reason + '.',
                        cureOfHostRuns(loop.reason)});

  const std::uint64_t items = loop.variants.workItems, needed = loop.variants.workItemsNeeded;
  if (items > 0 && items < needed)
    findings.push_back(
        {totals.kernelSeconds * (1 - double(items) / double(needed)), place,
         name + "has only " + counted(items, "work-item") + ", and its device needs " +
             std::to_string(needed) + " or more.",
         "Add 'collapse' if its inner loops are independent too, or mark a loop with more "
         "iterations."});

  // Which loop waited for the driver's start is not known.
  double launching = totals.overheadSeconds - totals.buildSeconds - profile.startupSeconds;
  if (totals.deviceRuns > 1 && launching > totals.kernelSeconds)
    findings.push_back({launching, place,
                        name + "is so short that preparing its " +
                            counted(totals.deviceRuns, "run") + " took longer than its kernels.",
                        "Give each run more work: join it with its neighbours, or mark a loop "
                        "around it whose iterations are independent."});
}

void addWholeProgram(const ProfileData &profile, Findings &findings) {
  const RunTotals &totals = profile.totals;
  // What went on in the background has cost the program nothing.
  double setUpWait = std::max(0.0, profile.waitSeconds - totals.kernelSeconds - totals.copySeconds);
  if (totals.kernelBuilds > 0)
    findings.push_back(
        {std::min(totals.buildSeconds, setUpWait), "",
         "The driver built " + counted(totals.kernelBuilds, "kernel") + " from source.",
         "Run it again, since kernels are cached. If this stays, run 'tornado "
         "doctor'."});
  if (double startup = std::min(profile.startupSeconds, setUpWait);
      totals.deviceRuns > 0 && startup > profile.runSeconds / 4)
    findings.push_back({startup, "", "The run is too short to repay the start of OpenCL.",
                        "Do more work in each process."});
  if (double own = RestOfRun(profile).ownCode; own > profile.runSeconds / 2)
    findings.push_back(
        {own, "",
         profile.loops.empty() ? "No loop that Tornado took has run."
                               : "Most of the run is outside the loops that Tornado "
                                 "took.",
         "Find the hot code with a profiler such as perf. --tornado-report names the "
         "loops that were passed over, and 'tornado suggest' finds more."});
}

} // namespace

RestOfRun::RestOfRun(const ProfileData &profile) {
  const RunTotals &totals = profile.totals;
  double drivers =
      profile.startupSeconds + totals.buildSeconds + totals.copySeconds + totals.kernelSeconds;
  double awaited = std::min(profile.waitSeconds, drivers);
  ownCode = std::max(0.0, profile.runSeconds - profile.runtimeSeconds - totals.hostSeconds);
  overhead = std::max(0.0, profile.runtimeSeconds - awaited);
  overlap = ownCode + totals.hostSeconds + overhead + drivers - profile.runSeconds;
}

std::vector<Finding> findingsOf(const ProfileData &profile) {
  Findings findings;
  addCopies(profile, findings);
  for (const LoopSummary &loop : profile.loops)
    addLoop(loop, profile, findings);
  addWholeProgram(profile, findings);

  // Set-up is left out of the measure, since it would hide all else in a short trial of a long job.
  const RunTotals &totals = profile.totals;
  double least = (totals.hostSeconds + totals.copySeconds + totals.kernelSeconds) / 50;
  std::erase_if(findings, [&](const Finding &finding) { return finding.seconds <= least; });
  std::ranges::sort(findings, std::greater(), [](const Finding &finding) {
    return std::tie(finding.seconds, finding.place);
  });
  constexpr std::size_t mostFindings = 5;
  findings.resize(std::min(findings.size(), mostFindings));
  return findings;
}

} // namespace tornado::runtime
