// Precedes each source of the runtime when it is built on a glibc that lacks these functions.
#ifndef TORNADO_RUNTIME_SUPPORT_OLDGLIBC_UNDECLARED_H
#define TORNADO_RUNTIME_SUPPORT_OLDGLIBC_UNDECLARED_H

#include <sys/syscall.h>
#include <unistd.h>

#if !__GLIBC_PREREQ(2, 30)
static inline pid_t gettid(void) { return (pid_t)syscall(SYS_gettid); }
#endif

static inline int close_range(unsigned first, unsigned last, int flags) {
  enum { CloseRange = 436 };
  return (int)syscall(CloseRange, first, last, flags);
}

#endif
