// Each spelling of a minimum or a maximum keeps the NaN or the zero that it does sequentially.
// min-device-runs: 100
#include "special-values.h"

#include <algorithm>

enum { N = 1003, SIDE = 17 };
static double x[N], copy[N];
static float narrow[N];

static void spellings(double start) {
  double a = start, b = start, c = start, d = start, e = start, f = -start, g = -start, h = start;
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    a = MAX(a, x[i]);
    b = MAX(x[i], b);
    c = c >= x[i] ? c : x[i];
    if (x[i] >= d)
      d = x[i];
    if (!(x[i] <= e))
      e = x[i];
    f = std::min(f, -x[i]);
    g = std::min(-x[i], g);
    h = fmax(h, x[i] - 1);
  }
  for (double result : {a, b, c, d, e, f, g, std::isnan(h) ? NAN : h})
    show(result);
}

static void keeping_nan(double start) {
  double most = start, least = -start;
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    if (most < x[i] || std::isnan(x[i]))
      most = x[i];
    const double negated = -x[i];
    least = negated != negated || negated <= least ? negated : least;
  }
  show(most);
  show(least);
}

static void payload(double start) {
  double best = start;
  int at = -1;
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    if (!(x[i] <= best)) {
      best = x[i];
      at = i;
    }
  show(best);
  printf(" at %d", at);
}

static void guarded_in_nest(float start) {
  float best = start;
#pragma tornado parallel
  for (int i = 0; i < N / SIDE; i++)
    for (int j = 0; j < SIDE; j++)
      if (j != 3)
        best = MAX(best, narrow[i * SIDE + j]);
  show(best);
}

// A second pass must not see what the first has stored.
static void in_place(double start) {
  double best = start;
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    best = MAX(MAX(best, copy[i]), copy[i] - 2);
    copy[i] -= 1000;
  }
  show(best);
  show(copy[1]);
}

static void lone(float start) {
  float best = start;
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    best = MAX(best, narrow[i]);
  show(best);
}

int main() {
  for (int kind = 0; kind < PATTERNS; kind++)
    for (double start : {-500.0, 9.0, -0.0, 0.0, double(NAN)}) {
      for (int i = 0; i < N; i++)
        narrow[i] = float(copy[i] = x[i] = pattern(kind, i, N));
      spellings(start);
      keeping_nan(start);
      payload(start);
      guarded_in_nest(float(start));
      in_place(start);
      lone(float(start));
      puts("");
    }
}
