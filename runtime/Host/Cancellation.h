// A thread may be cancelled in a call that guards can follow, such as `sleep`. It then leaves C's
// functions without a word, and runs its cleanup handlers.
#ifndef TORNADO_RUNTIME_HOST_CANCELLATION_H
#define TORNADO_RUNTIME_HOST_CANCELLATION_H

namespace tornado::runtime {

/// Whether that could run code of the program's on the calling thread, as things stand.
bool mayCleanUpUnseen();

} // namespace tornado::runtime

#endif
