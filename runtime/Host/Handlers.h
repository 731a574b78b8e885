// A signal handler can run at any moment. While the program has one that may look at its arrays,
// nothing stays on a device, and the handler waits for the end of each launch.
#ifndef TORNADO_RUNTIME_HOST_HANDLERS_H
#define TORNADO_RUNTIME_HOST_HANDLERS_H

namespace tornado::runtime {

/// For a handler that the compiler has found to set only flags.
void noteHarmlessHandler(void (*handler)());

/// Comes before data goes to a device. Code that may set a handler empties them first, or else
/// comes after `doubtHandlers`.
void examineHandlers(bool devicesAreEmpty);
void doubtHandlers();

/// As the latest examination has found.
bool handlersMayReachData();

} // namespace tornado::runtime

#endif
