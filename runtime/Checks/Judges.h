// What a trace means. Each of these ends the program on a finding.
#ifndef TORNADO_RUNTIME_CHECKS_JUDGES_H
#define TORNADO_RUNTIME_CHECKS_JUDGES_H

#include "Checks/Trace.h"

namespace tornado::runtime {

void judgeSharedCell(CheckedRun &run, const SharedCell &cell);
void judgeSharedScalar(CheckedRun &run, const SharedScalar &scalar);
/// Says so if an array may hold a scalar that the kernel has a copy of, where no trace sees it.
void reportAliasedScalars(CheckedRun &run);

void judgeStray(CheckedRun &run, const Stray &stray);
/// Names the arrays whose ends are not known.
void reportUnknownObjects(const CheckedRun &run);

} // namespace tornado::runtime

#endif
