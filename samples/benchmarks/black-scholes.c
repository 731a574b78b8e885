// Prices European options, which is bound by math functions. SIZE is the number of options.
#include "program.h"

#include <math.h>

static const double rate = 0.02, volatility = 0.3;

static double normal_cdf(double x) { return 0.5 * erfc(-x * M_SQRT1_2); }

static void black_scholes(int n, const double *spot, const double *strike, const double *years,
                          double *call, double *put) {
  ACC(parallel loop present(spot [0:1], strike [0:1], years [0:1], call [0:1], put [0:1]))
  TARGET_FOR()
  OMP_FOR()
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    const double spread = volatility * sqrt(years[i]);
    const double d1 = (log(spot[i] / strike[i]) + rate * years[i]) / spread + 0.5 * spread;
    const double d2 = d1 - spread;
    const double discounted = strike[i] * exp(-rate * years[i]);
    call[i] = spot[i] * normal_cdf(d1) - discounted * normal_cdf(d2);
    put[i] = discounted * normal_cdf(-d2) - spot[i] * normal_cdf(-d1);
  }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 1 << 23, 1 << 30);
  const int n = benchmark.size;
  double *spot = random_doubles(n, 1, 5, 30), *strike = random_doubles(n, 2, 1, 100);
  double *years = random_doubles(n, 3, 0.25, 10);
  double *call = unwritten_doubles(n), *put = unwritten_doubles(n);
  // The first option has a known price. Put-call parity checks others.
  spot[0] = strike[0] = 100;
  years[0] = 1;
  const double known_call = 12.821581392691;

  DATA_IN(spot [0:n], strike [0:n], years [0:n])
  DATA_OUT(call [0:n], put [0:n])
  REPEAT(&benchmark, black_scholes, n, spot, strike, years, call, put);

  bool correct = is_close(call[0], known_call);
  for (int s = 0; s < SAMPLES; s++) {
    const int i = sample_at(s, n);
    correct &= is_close(call[i] - put[i], spot[i] - strike[i] * exp(-rate * years[i]));
  }
  const double checksum = checksum_of(call, n) + checksum_of(put, n);
  return benchmark_finish(&benchmark, checksum, correct);
}
