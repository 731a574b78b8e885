#ifndef TORNADO_RUNTIME_DEVICE_LASTTHREAD_H
#define TORNADO_RUNTIME_DEVICE_LASTTHREAD_H

namespace tornado::runtime {

/// Comes before the start of threads that never end. If `main` leaves by `pthread_exit`, the
/// process then still exits when the last of the program's own threads has ended.
void exitAfterProgramsThreads();

} // namespace tornado::runtime

#endif
