// Under -Ofast, a function whose attribute turns a part of that off gets a kernel that minds NaN, and
// its calls leave the data on the device.
// flags: -Ofast -Wno-unknown-attributes
// max-bytes-to-device: 20000
#include <stdint.h>
#include <stdio.h>

enum { N = 4096 };
static union {
  uint32_t bits;
  float value;
} samples[N];

#ifdef __clang__
#pragma float_control(precise, on)
#endif
__attribute__((optimize("no-finite-math-only"), noinline)) static int count_missing(void) {
  int missing = 0;
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    missing += samples[i].value != samples[i].value;
  return missing;
}

int main(void) {
  for (int round = 1; round <= 8; round++) {
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      samples[i].bits = i % (round + 1) ? samples[i].bits : 0x7fc00000;
    printf("%d\n", count_missing());
  }
}
