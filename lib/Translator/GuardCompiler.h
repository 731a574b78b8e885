#ifndef TORNADO_LIB_TRANSLATOR_GUARDCOMPILER_H
#define TORNADO_LIB_TRANSLATOR_GUARDCOMPILER_H

#include "tornado/Analysis/HostEffects.h"
#include "tornado/Bundle/Bundle.h"
#include "tornado/CodeGen/Glue.h"

namespace tornado {

/// Adds the unit's guarded functions to the bundle, and says what glue each point needs.
std::vector<std::vector<GuardUse>> compileGuards(const Unit &unit, GlobalNames globals,
                                                 bundle::Bundle &bundle);

} // namespace tornado

#endif
