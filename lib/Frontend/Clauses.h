// What each word of an OpenMP or OpenACC loop's directive means to Tornado.
#ifndef TORNADO_LIB_FRONTEND_CLAUSES_H
#define TORNADO_LIB_FRONTEND_CLAUSES_H

#include "Source.h"

namespace tornado {

/// Throws Refusal if the directive says anything that has no meaning here.
void refuseUnknownClauses(const Directive &directive, const Source &source);

/// Whether a program may rely on no order among the loop's iterations.
bool promisesIndependence(const Directive &directive);

/// Whether a region says that one thread runs all that is in it.
bool hasOneWorker(const Directive &directive);

/// Whether each thread of a team gets the same iterations in all loops of one length.
bool hasStaticSchedule(const Directive &directive);

} // namespace tornado

#endif
