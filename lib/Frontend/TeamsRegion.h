// OpenMP as it is written for GPUs: `teams` around `parallel`, with the numbers of teams and
// threads, variables for a team, and barriers. Such a region is an explicit kernel, with a group
// for each team.
#ifndef TORNADO_LIB_FRONTEND_TEAMSREGION_H
#define TORNADO_LIB_FRONTEND_TEAMSREGION_H

#include "Captures.h"

namespace tornado {

/// Whether the statement after this directive is one.
bool startsTeamsRegion(const Directive &directive, clang::Stmt *statement, const Source &source);

bool isTeamsRegion(const MarkedLoop &marked, const Source &source);

/// The numbers of teams and of threads, for the glue. Throws Refusal unless the region means the
/// same as a kernel.
std::array<Capture, 2> shapeOfTeams(const MarkedLoop &marked, const Source &source);

Outlined outlineTeams(const MarkedLoop &marked, const std::vector<CapturedValue> &values,
                      const std::string &name, const Source &source,
                      clang::CodeGenerator &generator);

} // namespace tornado

#endif
