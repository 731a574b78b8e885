// Counts the system calls by which the runtime asks whether memory exists.
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

static _Atomic long probes;

int madvise(void *start, size_t size, int advice) {
  probes++;
  return syscall(SYS_madvise, start, size, advice);
}

int msync(void *start, size_t size, int flags) {
  probes++;
  return syscall(SYS_msync, start, size, flags);
}

__attribute__((destructor)) static void report(void) { fprintf(stderr, "probes: %ld\n", probes); }
