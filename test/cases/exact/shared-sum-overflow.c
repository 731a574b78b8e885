// Huge terms that cancel in the loop's order do not overflow in an element that iterations share.
// expect: mixed
// fallback: order
// max-host-runs: 1
#include <stdio.h>

enum { N = 1 << 16 };
static double term[N], bins[4];
static int bin[N];

int main(void) {
  for (int i = 0; i < N; i++) bin[i] = i / 2 % 4, term[i] = i % 2 ? -1e308 : 1e308;
#pragma tornado parallel
  for (int i = 0; i < N; i++) bins[bin[i]] += term[i];
  printf("%g %g\n", bins[0], bins[3]);

  // Small terms count once, and a true overflow stays, in each launch and in a nest.
  static float cells[8], kept[N];
  for (int step = 0; step < 3; step++) {
    int count = 0;
#pragma tornado parallel
    for (int i = 0; i < N / 8; i++)
      for (int j = 0; j < 8; j++) {
        float huge = j == 1 || i % 2 ? -3e38f : 3e38f;
        cells[(j + bin[i] / 4) % 8] += j < 2 && step ? huge : 1;
        kept[i * 8 + j] = step;
        count++;
      }
    printf("%d %d %g %g %d\n", cells[0] < 1e6, cells[1] < -1e38 && cells[1] / 2 == cells[1],
           cells[7], kept[9], count);
  }

  // Running this one again would find other terms.
#pragma tornado parallel
  for (int i = 0; i < N; i++) bins[bin[i]] += term[i], term[i] = 0;
  printf("%g %g\n", bins[0], term[3]);
}
