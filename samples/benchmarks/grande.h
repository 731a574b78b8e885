// What the kernels of the Java Grande suite share: its three sizes, and Java's random numbers.
#ifndef BENCHMARKS_GRANDE_H
#define BENCHMARKS_GRANDE_H

#include "program.h"

#include <stdint.h>
#include <string.h>

enum { CLASSES = 3 };

// As benchmark_start, but SIZE may also be A, which is the default, B or C.
static inline Benchmark grande_start(int argc, char **argv, const int sizes[CLASSES],
                                     int max_size) {
  static char number[16];
  if (argc > 1 && strlen(argv[1]) == 1 && strchr("ABC", argv[1][0])) {
    snprintf(number, sizeof number, "%d", sizes[argv[1][0] - 'A']);
    argv[1] = number;
  }
  return benchmark_start(argc, argv, sizes[0], max_size);
}

// The suite publishes a result for each of its own sizes, and none for others.
static inline bool is_published(double value, int size, const int sizes[CLASSES],
                                const double results[CLASSES]) {
  for (int which = 0; which < CLASSES; which++)
    if (size == sizes[which])
      return is_close(value, results[which]);
  return true;
}

// The generator that java.util.Random is specified to be. It gives the suite's inputs.
typedef struct {
  uint64_t state;
} JavaRandom;

static inline JavaRandom java_random(uint64_t seed) { return (JavaRandom){seed ^ 0x5DEECE66D}; }

static inline uint32_t java_bits(JavaRandom *random, int count) {
  random->state = (random->state * 0x5DEECE66D + 11) & ((1ULL << 48) - 1);
  return (uint32_t)(random->state >> (48 - count));
}

static inline double java_double(JavaRandom *random) {
  const uint64_t high = java_bits(random, 26);
  return (double)(high << 27 | java_bits(random, 27)) * 0x1p-53;
}

#endif
