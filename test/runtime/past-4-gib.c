// Subscripts and byte offsets need more than 32 bits. The mapping is sparse, and only the windows
// that the loops touch may move.
//
// RUN: tornado-cc --tornado-strict %s -o %t
// RUN: env TORNADO_ZERO_COPY=1 %{offloads} %t | FileCheck %s
// RUN: env TORNADO_ZERO_COPY=0 TORNADO_PROFILE=%t.json %t | FileCheck %s
// RUN: %{totals} %t.json device_runs=4 host_runs=0 bytes_to_device=9000 bytes_to_host=10000
#include <stdio.h>
#include <sys/mman.h>

enum { WINDOW = 1000 };
static const long GIB = 1L << 30;

static void fill(unsigned char *bytes, long first) {
#pragma tornado parallel
  for (long i = first; i < first + WINDOW; i++)
    bytes[i] = i % 251;
}

static long sum(const unsigned char *bytes, long first) {
  long total = 0;
#pragma tornado parallel
  for (long i = 0; i < WINDOW; i++)
    total += bytes[first + i] * i;
  return total;
}

// The subscript fits an int, but its offset in bytes does not.
static void add(double *values, int first) {
#pragma tornado parallel
  for (int i = first; i < first + WINDOW; i++)
    values[i] += i;
}

int main(void) {
  unsigned char *bytes = mmap(NULL, 6 * GIB, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (bytes == MAP_FAILED) {
    perror("mmap");
    return 1;
  }

  long wrong = 0, expected = 0;
  for (long first = 2 * GIB - WINDOW / 2; first < 4 * GIB; first += 2 * GIB) {
    fill(bytes, first);
    for (long i = first - 1; i <= first + WINDOW; i++)
      wrong += bytes[i] != (i >= first && i < first + WINDOW ? i % 251 : 0);
  }
  // CHECK: across 2 and 4 GiB: 0 wrong
  printf("across 2 and 4 GiB: %ld wrong\n", wrong);

  for (long i = 0; i < WINDOW; i++)
    expected += (bytes[5 * GIB + i] = i % 13) * i;
  // CHECK-NEXT: sum at 5 GiB: off by 0
  printf("sum at 5 GiB: off by %ld\n", sum(bytes, 5 * GIB) - expected);

  double *values = (double *)bytes;
  add(values, 700000000);
  // CHECK-NEXT: 0 700000000 700000999 0
  printf("%.0f %.0f %.0f %.0f\n", values[699999999], values[700000000], values[700000999],
         values[700001000]);
}
