// A profile in words, for the terminal and for the pages of `tornado report`.
#ifndef TORNADO_RUNTIME_SUPPORT_PROFILETABLE_H
#define TORNADO_RUNTIME_SUPPORT_PROFILETABLE_H

#include "Support/ProfileData.h"

namespace tornado::runtime {

constexpr std::size_t copiesShownByDefault = 10;

/// The first row holds the headings.
using Table = std::vector<std::vector<std::string>>;

/// The parts of the whole run. Only the headings, if the profile does not say how long that took.
Table timeTable(const ProfileData &profile);
/// Ends with a row for the totals.
Table loopTable(const ProfileData &profile);
Table scheduleTable(const ProfileData &profile);
/// The costliest first, by time and then by bytes.
Table copyTable(const ProfileData &profile, std::size_t mostCopies);
/// Why loops ran on the host, and how long OpenCL took to start.
std::vector<std::string> profileNotes(const ProfileData &profile);

/// The findings, and then all of the above, as text.
std::string formatProfileTable(const ProfileData &profile,
                               std::size_t mostCopies = copiesShownByDefault);

/// With its instantiation, if it has one.
std::string fullName(const LoopSummary &loop);
/// "file:line", or as much of that as is known.
std::string formatPlace(const std::string &file, unsigned line);
std::string formatMilliseconds(double seconds);
std::string formatBytes(std::uint64_t bytes);

} // namespace tornado::runtime

#endif
