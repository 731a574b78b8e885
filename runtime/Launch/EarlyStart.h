#ifndef TORNADO_RUNTIME_LAUNCH_EARLYSTART_H
#define TORNADO_RUNTIME_LAUNCH_EARLYSTART_H

namespace tornado::runtime {

/// Starts the driver on another thread, while the program reads its input. That needs a device that
/// is named or has paid before, and a program that cannot notice. Only the first call counts.
void startDriverEarly();
/// Both are for the main thread.
void finishEarlyStart();

} // namespace tornado::runtime

#endif
