// A kept plan is not used while the thread rounds otherwise, traps or flushes. Loops over integers
// still run on the device, and the environment stays as the program has set it.
// expect: mixed
// fallback: floating-point
// min-device-runs: 7
// flags: -D_GNU_SOURCE
#include <fenv.h>
#include <stdio.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

enum { N = 1000 };
static float x[N], y[N];
static int counts[N];

static void step(const char *mode) {
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    y[i] = x[i] * x[i];
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    counts[i] += i;
  printf("%s: %a %a %d, %d %d\n", mode, y[1], y[2], counts[3], fegetround(), fegetexcept());
}

int main(void) {
  for (int i = 0; i < N; i++)
    x[i] = i == 1 ? 1e-20f : 1.1f;
  step("nearest");
  fesetround(FE_DOWNWARD);
  step("down");
  fesetround(FE_TONEAREST);
  feenableexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW);
  step("trapping");
  fesetenv(FE_DFL_ENV);
#ifdef __x86_64__
  _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
#endif
  step("flushing");
  fesetenv(FE_DFL_ENV);
  step("nearest");
}
