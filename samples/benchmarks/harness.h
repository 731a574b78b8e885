// What every benchmark shares: its command line, the timing of calls, and the report.
#ifndef BENCHMARKS_HARNESS_H
#define BENCHMARKS_HARNESS_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_REPETITIONS = 1000, SAMPLES = 256 };

typedef enum { NOT_STARTED, WARMING_UP, TIMING } Phase;

// The state of the timer in steady.h.
typedef struct {
  Phase phase;
  bool is_paced;
  int calls, batch, calls_left, samples;
  double batch_start, first_call_end, timing_start, repeat_seconds;
} Pace;

typedef struct {
  int size;
  int repetitions;
  int calls_started;
  double call_start;
  double call_seconds[MAX_REPETITIONS];
  Pace pace;
} Benchmark;

// Reads `program [SIZE [REPETITIONS]]`, and exits with the usage on anything else. A build for
// OpenACC or OpenMP offload also exits if it has no device, unless BENCHMARK_DEVICE is `host`.
Benchmark benchmark_start(int argc, char **argv, int default_size, int max_size);

// Times each turn of `while (benchmark_next_call(&benchmark))`. A turn must give the same result
// however often it is repeated, so that slow variants can be compared after fewer turns. Being in
// another file, this brings Tornado's data back after each turn. steady.h leaves it on the device.
bool benchmark_next_call(Benchmark *benchmark);

// Leaves what the turn has done so far, such as resetting its input, out of its time.
void benchmark_restart_clock(Benchmark *benchmark);

// Prints the report as `key: value` lines, and returns the program's exit status.
int benchmark_finish(Benchmark *benchmark, double checksum, bool correct);

// Exits with a message when memory runs out.
void *allocate(size_t count, size_t element_size);

// Reproducible values in [low, high), which differ from seed to seed.
double *random_doubles(size_t count, unsigned seed, double low, double high);
float *random_floats(size_t count, unsigned seed, float low, float high);

// An output array that shows which elements were never written. Its pages are already touched, so
// the first call does not pay for them.
double *unwritten_doubles(size_t count);
float *unwritten_floats(size_t count);

// Depends on where each value stands, so that misplaced results change it.
double checksum_of(const double *values, size_t count);
double checksum_of_floats(const float *values, size_t count);
double checksum_of_ints(const int *values, size_t count);

// Sorts the values. Of two in the middle, it takes the lower.
double median_of(double *values, int count);

double seconds_now(void);

static inline unsigned scramble(unsigned value) {
  value *= 2654435761U;
  return (value ^ value >> 15) * 2246822519U;
}

// Allows for rounding and for the order of accumulations. A NaN is close to nothing.
static inline bool is_close(double value, double expected) {
  const double allowed = 1e-9 * (1 + (expected < 0 ? -expected : expected));
  return value - expected <= allowed && expected - value <= allowed;
}

static inline bool is_close_float(double value, double expected) {
  const double allowed = 1e-4 * (1e-2 + (expected < 0 ? -expected : expected));
  return value - expected <= allowed && expected - value <= allowed;
}

// One of SAMPLES places below `count` at which to check a result. They include both ends.
static inline int sample_at(int sample, int count) {
  return sample == 1 ? count - 1 : (int)(scramble(sample) % count);
}

#endif
