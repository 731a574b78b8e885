// Conversions between __int128 and real numbers round as the host's do, which is once.
#include <stdio.h>
#include <string.h>

enum { N = 126 };

int main(void) {
  static __int128 wide[N], back[N][2];
  static double doubles[N];
  static float floats[N];
  for (int i = 0; i < N; i++) {
    // Just past halfway between two doubles, or between two floats.
    const int gap = i % 2 ? 53 : 24;
    wide[i] = ((__int128)1 << i) + (i > gap ? ((__int128)1 << (i - gap)) + 1 : 0);
    wide[i] *= i % 3 ? 1 : -1;
  }
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    doubles[i] = wide[i];
    floats[i] = wide[i];
    back[i][0] = doubles[i] * 0.75;
    back[i][1] = (unsigned __int128)(floats[i] < 0 ? -floats[i] : floats[i]);
  }
  for (int i = 0; i < N; i++) {
    unsigned long bits[6] = {0};
    memcpy(bits, back[i], sizeof back[i]);
    memcpy(bits + 4, doubles + i, sizeof(double));
    memcpy(bits + 5, floats + i, sizeof(float));
    printf("%lu %lu %lu %lu %lu %lu\n", bits[0], bits[1], bits[2], bits[3], bits[4], bits[5]);
  }
}
