#ifndef TORNADO_DRIVER_SIGNALS_H
#define TORNADO_DRIVER_SIGNALS_H

#include <sys/types.h>

namespace tornado::driver {

/// Thrown after a signal that ends the program, so that destructors clean up first.
struct Interrupted {};

/// Defers SIGINT, SIGTERM, SIGHUP, SIGQUIT and SIGPIPE until the next `throwIfInterrupted`.
void deferSignals();
void throwIfInterrupted();

/// Passes deferred signals on to this child from now on, or to none when it is 0.
void forwardSignalsTo(pid_t child);

/// Ends the program by the deferred signal, if there was one, which tells `make` to stop too.
void raiseDeferredSignal();

} // namespace tornado::driver

#endif
