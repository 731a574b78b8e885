// Arithmetic in __int128, and conversions to and from _Float16, have the host's very bits.
#include <stdio.h>
#include <string.h>

enum { N = 65536, M = 3000 };
static _Float16 halves[N], fromFloat[N], fromDouble[N];
static float wide[N];
static unsigned long mixed[M];

static unsigned long hashOf(const void *bytes, unsigned long size) {
  unsigned long hash = 0;
  for (unsigned long at = 0; at < size; at++)
    hash = hash * 31 + ((const unsigned char *)bytes)[at];
  return hash;
}

int main(void) {
  for (int i = 0; i < N; i++) {
    unsigned short bits = (i & 0x7fff) > 0x7c00 ? 0 : i;
    memcpy(&halves[i], &bits, sizeof bits);
  }
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    wide[i] = halves[i];
    fromFloat[i] = halves[i] < 0 ? (_Float16)(wide[i] * 1.5f) : (_Float16)(i * 3);
    fromDouble[i] = (_Float16)(wide[i] * (i % 2 ? 0.0625 : 1 + 0x1p-11 + 0x1p-40));
  }
#pragma tornado parallel
  for (int i = 0; i < M; i++) {
    unsigned __int128 state = (unsigned __int128)(i * 0x9e3779b97f4a7c15UL) << i % 70 | 1;
    for (int k = 0; k < i % 4; k++)
      state = state * ((unsigned __int128)0x2360ed051fc65da4UL << 64 | 0x4385df649fccf645UL) + i;
    __int128 negative = -(__int128)(state >> 1);
    mixed[i] = (unsigned long)(state >> i % 128) ^ (unsigned long)(state % (i + 0xfffffffffffUL)) ^
               (unsigned long)(negative / (i + 3) >> 61) ^ (negative < -(__int128)i << 90);
  }
  printf("%lu %lu %lu %lu\n", hashOf(wide, sizeof wide), hashOf(fromFloat, sizeof fromFloat),
         hashOf(fromDouble, sizeof fromDouble), hashOf(mixed, sizeof mixed));
}
