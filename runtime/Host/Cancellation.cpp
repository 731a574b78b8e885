#include "Host/Cancellation.h"

#include "Host/Hooks.h"

#include <pthread.h>

// NOLINTBEGIN(bugprone-reserved-identifier): <pthread.h> declares these only for C.
extern "C" void __pthread_register_cancel(__pthread_unwind_buf_t *);
extern "C" void __pthread_unregister_cancel(__pthread_unwind_buf_t *);
// NOLINTEND(bugprone-reserved-identifier)

namespace tornado::runtime {

/// `pthread_cleanup_push` links its record to the one before, and the first is the C library's own.
static bool hasPushedHandler() {
  auto before = [](const __pthread_unwind_buf_t &record) {
    return static_cast<const __pthread_unwind_buf_t *>(record.__pad[0]);
  };
  __pthread_unwind_buf_t probe{};
  __pthread_register_cancel(&probe);
  const __pthread_unwind_buf_t *latest = before(probe);
  __pthread_unregister_cancel(&probe);
  return latest && before(*latest);
}

bool mayCleanUpUnseen() {
  const Hooks &hooks = programsHooks();
  return hooks.cancelsThreads || (hooks.startsThreads && hasPushedHandler());
}

} // namespace tornado::runtime
