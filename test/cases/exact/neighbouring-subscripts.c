// Sums that differ only in a constant stay apart. NVIDIA's assembler can take them for one.
#include <stdio.h>

enum { N = 1000 };
struct __attribute__((packed)) record {
  char first, gap[7], second, more[7], third;
  int last;
};
static struct record records[N];
static int x[9 * N], y[9 * N];
static long wide[N], narrow[N];

int main(void) {
  for (int i = 0; i < 9 * N; i++) x[i] = i * 7 % 1001;
  for (int i = 0; i < N; i++) wide[i] = i * 100003L, records[i].second = (char)(i % 100);
#pragma tornado parallel
  for (long i = 0; i < N; i++) {
    y[9 * i + 1] = x[9 * i + 2] + x[9 * i + 5];
    y[9 * i + 3] = x[9 * i + 4] - x[9 * i + 7];
    y[9 * i + 6] = x[9 * i + 8] ^ x[9 * i + 3];
    narrow[i] = (long)(short)(wide[i] * 3 + 1) * (short)(wide[i] * 3 + 2) +
                (long)(short)(wide[i] * 3 + 5) * (short)(wide[i] * 3 + 9);
    records[i].third += records[i].second < 50;
    records[i].second -= (char)(i % 5);
    records[i].last = records[i].second * 3 + records[i].third;
  }
  unsigned long digest = 0;
  for (int i = 0; i < 9 * N; i++) digest = digest * 31 + y[i] + narrow[i / 9] + records[i / 9].last;
  printf("%lx\n", digest);
}
