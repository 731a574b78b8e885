// Lists the statements that empty the devices in each round of a loop that leads to marked loops.
#ifndef TORNADO_LIB_TRANSLATOR_TIMELOOPS_H
#define TORNADO_LIB_TRANSLATOR_TIMELOOPS_H

#include "LinkData.h"
#include "tornado/Bundle/Bundle.h"
#include "tornado/Support/Diagnostic.h"

namespace tornado {

/// Reports the statements of which the unit can tell by itself, and returns the others.
std::vector<GuardedStatement> reportTimeLoops(std::vector<GuardedStatement> statements,
                                              const bundle::Bundle &bundle, Reporter *reporter);

/// Reports those others, once their guards are finished.
void reportTimeLoops(const std::vector<LinkData> &units, const std::vector<bundle::Bundle> &bundles,
                     llvm::Module &whole, Reporter &reporter);

} // namespace tornado

#endif
