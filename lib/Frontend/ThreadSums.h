// A static schedule fixes which iterations each thread gets. That cannot show in a table with a row
// of sums for each thread, if the program only ever adds all of its rows up.
#ifndef TORNADO_LIB_FRONTEND_THREADSUMS_H
#define TORNADO_LIB_FRONTEND_THREADSUMS_H

#include "ThreadPlaces.h"

namespace tornado {

/// Whether the loop uses its thread's number only to add to that thread's row of such tables.
bool onlyAddsToPartialSums(const MarkedLoop &marked, const Declarations &numbered,
                           const Source &source);

} // namespace tornado

#endif
