#ifndef TORNADO_RUNTIME_SUPPORT_VARIABLES_H
#define TORNADO_RUNTIME_SUPPORT_VARIABLES_H

namespace tornado::runtime {

/// Warns of each `TORNADO_` variable of the environment that no part of Tornado reads.
void warnOfUnknownVariables();

} // namespace tornado::runtime

#endif
