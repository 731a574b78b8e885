// What some iterations print comes out once, and in their order.
#include <cstdio>
#include <iostream>

enum { N = 600 };
static float values[N][4];

static void warn(std::ostream &stream, int row) { stream << "row " << row << ' ' << -2.5f * row << std::endl; }

int main() {
  long total = 0;
  for (int step = 0; step < 2; step++) {
    std::printf("step %d\n", step);
#pragma tornado parallel
    for (int i = 0; i < N; i++) {
      if (i % 250 == 3)
        std::puts("before");
      for (int k = 0; k < 4; k++) {
        values[i][k] += i * 0.5f + k;
        if ((i + k) % 199 == 0)
          std::printf("%d %5.2f %s %ld %c %d %d %u %g\n", -i, values[i][k], "text", i * 10000000000L,
                      'a' + k, k, step, 7u, 0.125 * k);
      }
      total += i;
      if (i % 211 == 0)
        warn(std::cout, i);
      if (i == 7)
        std::fprintf(stdout, "seven\n");
    }
  }
  std::printf("%ld %g\n", total, values[N - 1][3]);
}
