/* What glibc 2.28 lacks. The build redirects the runtime's calls here, and those of the C++ library
 * that is linked into it. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include <fcntl.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the build derives these
 * names from the C library's. */

/* Counts of references are then always atomic. */
const char tornadoOwn___libc_single_threaded = 0;

pid_t tornadoOwn_gettid(void) { return (pid_t)syscall(SYS_gettid); }

int tornadoOwn_close_range(unsigned first, unsigned last, int flags) {
  enum { CloseRange = 436 };
  return (int)syscall(CloseRange, first, last, flags);
}

uint32_t tornadoOwn_arc4random(void) {
  uint32_t number = 0;
  if (getentropy(&number, sizeof number) != 0)
    abort();
  return number;
}

/* On 64-bit Linux, the library's structure is the kernel's. */
int tornadoOwn_fstatat(int folder, const char *path, struct stat *status, int flags) {
  return (int)syscall(SYS_newfstatat, folder, path, status, flags);
}

int tornadoOwn_stat(const char *path, struct stat *status) {
  return tornadoOwn_fstatat(AT_FDCWD, path, status, 0);
}

int tornadoOwn_lstat(const char *path, struct stat *status) {
  return tornadoOwn_fstatat(AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}

int tornadoOwn_fstat(int file, struct stat *status) {
  return (int)syscall(SYS_fstat, file, status);
}

int tornadoOwn_fstat64(int file, struct stat *status) { return tornadoOwn_fstat(file, status); }

int tornadoOwn_pthread_cond_clockwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                      clockid_t clock, const struct timespec *end) {
  const long long second = 1000000000;
  struct timespec now, wallNow;
  clock_gettime(clock, &now);
  clock_gettime(CLOCK_REALTIME, &wallNow);
  long long nanoseconds = wallNow.tv_nsec + end->tv_nsec - now.tv_nsec + second;
  struct timespec wallEnd = {wallNow.tv_sec + (end->tv_sec - now.tv_sec) - 1 + nanoseconds / second,
                             nanoseconds % second};
  return pthread_cond_timedwait(condition, mutex, &wallEnd);
}

/* NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming) */
