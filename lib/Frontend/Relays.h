// Finds the scalars that one marked loop leaves and that only later marked loops read. Glue passes
// such a value through a relay: a variable of its own that can stay on a device, as an array does.
// The program's variable is then stale from the end of the first loop, except while the host runs
// one of the others.
#ifndef TORNADO_LIB_FRONTEND_RELAYS_H
#define TORNADO_LIB_FRONTEND_RELAYS_H

#include "Captures.h"

namespace tornado {

/// The marked loops that read what `writer` leaves in a variable that it captures. They follow it
/// in its block. There are none if anything else may read that value.
std::vector<const MarkedLoop *> findOnlyReaders(const CapturedValue &value,
                                                const MarkedLoop &writer, const Findings &findings,
                                                const Source &source);

} // namespace tornado

#endif
