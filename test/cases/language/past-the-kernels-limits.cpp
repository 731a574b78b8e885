// The host runs a loop whose recursion, blocks or output exceed what its kernel has room for, and
// one that calls a function which no device can run.
// expect: any
// fallback: too-large, indirect-call
// min-host-runs: 4
#include <cstdio>
#include <cstdlib>
#include <vector>

static long depthOf(int n) { return n ? depthOf(n - 1) * 3 % 1000003 + n : 1; }

static int twice(int x) { return 2 * x; }
static int lengthOfPath(int x) { return x + (std::getenv("NO_SUCH_VARIABLE") != nullptr); }

int main(int count, char **) {
  enum { N = 100, LINES = 20000 };
  static long out[N];
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    out[i] += depthOf(500 * i);
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    std::vector<long> values;
    for (int k = 0; k < 100 * i; k++)
      values.push_back(k);
    out[i] += values.size();
  }
  int (*rule)(int) = count > 5 ? twice : lengthOfPath;
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    out[i] += rule(i);
#pragma tornado parallel
  for (int i = 0; i < LINES; i++)
    if (i % N < N - 1)
      std::printf("%ld\n", out[i % N]);
}
