#include "harness.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

#if defined(_OPENACC)
#include <openacc.h>
#elif defined(OPENMP_TARGET)
#include <omp.h>
#endif

static bool offload_falls_back(void) {
  int on_host = 0;
#if defined(_OPENACC)
#pragma acc parallel num_gangs(1) copyout(on_host)
  on_host = acc_on_device(acc_device_host);
#elif defined(OPENMP_TARGET)
#pragma omp target map(from : on_host)
  on_host = omp_is_initial_device();
#endif
  const char *wanted = getenv("BENCHMARK_DEVICE");
  return on_host && !(wanted && strcmp(wanted, "host") == 0);
}

static bool is_paced(void) { return getenv("BENCHMARK_PACED") != NULL; }

static int parse_count(const char *text, int limit) {
  char *end = NULL;
  const long value = strtol(text, &end, 10);
  return *end == '\0' && value >= 1 && value <= limit ? (int)value : 0;
}

Benchmark benchmark_start(int argc, char **argv, int default_size, int max_size) {
  const Benchmark benchmark = {
      .size = argc > 1 ? parse_count(argv[1], max_size) : default_size,
      .repetitions = argc > 2 ? parse_count(argv[2], MAX_REPETITIONS) : 5,
      .pace.is_paced = is_paced(),
  };
  if (argc > 3 || !benchmark.size || !benchmark.repetitions) {
    fprintf(stderr, "usage: %s [SIZE [REPETITIONS]]\nSIZE is 1 to %d, REPETITIONS is 1 to %d\n",
            argv[0], max_size, MAX_REPETITIONS);
    exit(2);
  }
  if (offload_falls_back()) {
    fputs("error: offloaded regions would run on the host\n", stderr);
    exit(EXIT_FAILURE);
  }
  return benchmark;
}

bool benchmark_next_call(Benchmark *benchmark) {
  if (benchmark->calls_started > 0)
    benchmark->call_seconds[benchmark->calls_started - 1] = seconds_now() - benchmark->call_start;
  if (benchmark->calls_started == benchmark->repetitions)
    return false;
  benchmark->calls_started++;
  benchmark->call_start = seconds_now();
  return true;
}

void benchmark_restart_clock(Benchmark *benchmark) { benchmark->call_start = seconds_now(); }

static int compare_doubles(const void *left, const void *right) {
  const double a = *(const double *)left, b = *(const double *)right;
  return (a > b) - (a < b);
}

double median_of(double *values, int count) {
  qsort(values, count, sizeof *values, compare_doubles);
  return values[(count - 1) / 2];
}

int benchmark_finish(Benchmark *benchmark, double checksum, bool correct) {
  // The median leaves out the first call, which starts the device and builds the kernels.
  const Pace *pace = &benchmark->pace;
  const int samples = pace->samples ? pace->samples : benchmark->repetitions;
  printf("call_seconds: %.9f\n", median_of(benchmark->call_seconds, samples));
  printf("calls: %d\n", pace->calls ? pace->calls : benchmark->calls_started);
  printf("repeat_seconds: %.9f\n", pace->repeat_seconds);
  printf("checksum: %.17g\n", checksum);
  printf("check: %s\n", correct ? "passed" : "FAILED");
  return correct ? EXIT_SUCCESS : EXIT_FAILURE;
}

// Page faults would otherwise take most of a large program's set-up.
static void ask_for_huge_pages(char *block, size_t bytes) {
  const size_t page = 2 << 20, skipped = -(uintptr_t)block % page;
  if (bytes >= skipped + page)
    madvise(block + skipped, (bytes - skipped) / page * page, MADV_HUGEPAGE);
}

void *allocate(size_t count, size_t element_size) {
  void *block = calloc(count, element_size);
  if (!block) {
    fprintf(stderr, "error: no memory for %zu elements of %zu bytes\n", count, element_size);
    exit(EXIT_FAILURE);
  }
  if (is_paced())
    ask_for_huge_pages(block, count * element_size);
  return block;
}

double *random_doubles(size_t count, unsigned seed, double low, double high) {
  double *values = allocate(count, sizeof *values);
  const unsigned offset = scramble(seed);
  const double step = (high - low) / (1 << 24);
  for (size_t i = 0; i < count; i++)
    values[i] = low + step * (int)(scramble((unsigned)i + offset) >> 8);
  return values;
}

float *random_floats(size_t count, unsigned seed, float low, float high) {
  float *values = allocate(count, sizeof *values);
  const unsigned offset = scramble(seed);
  const float step = (high - low) / (1 << 24);
  for (size_t i = 0; i < count; i++)
    values[i] = low + step * (float)(int)(scramble((unsigned)i + offset) >> 8);
  return values;
}

double *unwritten_doubles(size_t count) {
  double *values = allocate(count, sizeof *values);
  for (size_t i = 0; i < count; i++)
    values[i] = NAN;
  return values;
}

float *unwritten_floats(size_t count) {
  float *values = allocate(count, sizeof *values);
  for (size_t i = 0; i < count; i++)
    values[i] = NAN;
  return values;
}

double checksum_of(const double *values, size_t count) {
  double sum = 0;
  for (size_t i = 0; i < count; i++)
    sum += fabs(values[i]) * (1 + (int)(scramble((unsigned)i) >> 28));
  return sum;
}

double checksum_of_floats(const float *values, size_t count) {
  double sum = 0;
  for (size_t i = 0; i < count; i++)
    sum += fabs(values[i]) * (1 + (int)(scramble((unsigned)i) >> 28));
  return sum;
}

double checksum_of_ints(const int *values, size_t count) {
  double sum = 0;
  for (size_t i = 0; i < count; i++)
    sum += (double)values[i] * (1 + (int)(scramble((unsigned)i) >> 28));
  return sum;
}

double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
