// Confines a crash of the translator to the loop that it was working on. Nothing that a crashed
// process has made can be trusted, so a new one starts afresh and passes over that loop.
#ifndef TORNADO_SUPPORT_FAULTS_H
#define TORNADO_SUPPORT_FAULTS_H

#include "tornado/Bundle/Origin.h"
#include "tornado/Support/Diagnostic.h"

#include <functional>

namespace tornado {

/// The exit status for a fault of Tornado's own.
constexpr int internalError = 70;

/// Runs the translation in a child process, as often as it faults in a loop. Returns its last exit
/// status, and prints only what that run has printed.
int retryWithoutFaultyLoops(const std::function<int()> &translation);

/// Does a step of one loop's translation. Throws Refusal instead if that loop has faulted before.
void confineFaults(const Place &loop, bundle::Origin origin, const std::function<void()> &step);

} // namespace tornado

#endif
