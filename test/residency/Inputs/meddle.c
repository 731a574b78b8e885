// The ways in which code that Tornado cannot see may change an array, or leave it alone.
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PAGE = 4096, PER_PAGE = PAGE / sizeof(int) };

static const char *way;
static long size;
static int file;

static int is(const char *name) { return strcmp(way, name) == 0; }

static int *filled(int *array, int seed) {
  for (long i = 0; i < size / (long)sizeof *array; i++)
    array[i] = i % 1000 + seed;
  return array;
}

static int *mapped(void *at, int flags, int descriptor) {
  return mmap(at, size, PROT_READ | PROT_WRITE, flags, descriptor, 0);
}

int *obtain(const char *how, const char *path, long bytes) {
  way = how, size = bytes;
  if (strstr(way, "file")) {
    int *array = mapped(NULL, MAP_PRIVATE, file = open(path, O_RDWR));
    for (int page = 0; is("revert-to-file") && page < 12; page++)
      array[page * PER_PAGE] = -1;
    return array;
  }
  if (is("ends") || is("reallocate"))
    return filled(malloc(size), 1);
  int *array = filled(mapped(NULL, MAP_ANONYMOUS | (is("shared") ? MAP_SHARED : MAP_PRIVATE), -1), 1);
  if (is("read-only"))
    mprotect(array, size, PROT_READ);
  return array;
}

int *meddle(int *array, int step) {
  int *page = array + step * PER_PAGE, value = 5000 + step, ends[2];
  if (is("store"))
    page[3] = value;
  if (is("ends"))
    array[0] = array[size / sizeof *array - 1] = value;
  if (is("overwrite"))
    filled(array, value);
  if (is("system-call") &&
      (pipe(ends) || write(ends[1], &value, sizeof value) < 0 || read(ends[0], page, sizeof value) < 0))
    abort();
  if (is("drop") || is("drop-and-read") || is("revert-to-file"))
    madvise(page, PAGE, MADV_DONTNEED);
  if (is("drop-and-read") || is("revert-to-file"))
    (void)*(volatile int *)page;
  if (is("drop-all") && step == 3)
    madvise(array, size, MADV_DONTNEED);
  if (is("map-again") && step % 3 == 1)
    mapped(array, MAP_ANONYMOUS | MAP_PRIVATE | MAP_FIXED, -1);
  if (is("map-again") && step % 3 == 2)
    filled(array, value);
  if (is("reallocate") && step % 2)
    array = realloc(array, size + step * PAGE);
  if (is("reallocate") && step % 3 == 2) {
    free(array);
    array = calloc(size, 1);
    array[step] = value;
  }
  if (is("close")) {
    for (int descriptor = 3; step == 2 && descriptor < 100; descriptor++)
      dup2(STDERR_FILENO, descriptor);
    page[3] = value;
  }
  if (is("rewrite-file") && pwrite(file, &value, sizeof value, step * PAGE) < 0)
    abort();
  if (is("child") || is("shared")) {
    if (fork() == 0) {
      page[3] = value;
      _exit(0);
    }
    wait(NULL);
  }
  return array;
}
