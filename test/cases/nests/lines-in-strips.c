// A work-item moves its line in strips, whatever the line's length, direction and alignment, and each step still sees what earlier ones stored.
// flags: -ffp-contract=off
// env: TORNADO_SET=variant=phases TORNADO_LOG=kernels
// stderr: =RISING+SINGLES
// stderr: =FALLING+STEPS_BACK*3
// tolerance: 0
#include <stdio.h>

enum { LINES = 6, PITCH = 80, CELLS = LINES * PITCH + 8 };
static double reals[CELLS], solved[CELLS];
static float singles[CELLS];
static unsigned words[CELLS], marks[CELLS];

static void solve(int n, int pitch, const double *right, double *solution) {
#pragma tornado parallel
  for (int line = 0; line < LINES; line++) {
    double factor[PITCH];
    const int first = line * pitch;
    factor[0] = 0.5;
    for (int i = 1; i < n; i++)
      factor[i] = 1 / (3 + right[first + i] - factor[i - 1]);
    solution[first + n - 1] = solution[first + n - 2] = 1;
    for (int i = n - 3; i >= 0; i--)
      solution[first + i] = right[first + i] + factor[i] * solution[first + i + 1] - 0.25 * solution[first + i + 2];
  }
}

// In place, with loads of the element itself, of a later one, and of an earlier one.
static void filter(int n, int pitch, float *signal, unsigned *state, unsigned *odd) {
#pragma tornado parallel
  for (int line = 0; line < LINES; line++) {
    const int first = line * pitch;
    for (int i = 1; i < n - 1; i++)
      signal[first + i] = 0.5f * signal[first + i - 1] + 0.25f * (signal[first + i] - signal[first + i + 1]);
    unsigned hash = line;
    for (int i = n - 1; i >= 0; i--) {
      state[first + i] = hash = hash * 31 + state[first + i];
      // Not each step stores this, so it has no strip.
      if (hash & 1)
        odd[first + i] = hash >> 8;
    }
    for (int i = 0; i < n; i++)
      state[first + i] = 3 * state[first + n - 1 - i] + 1;
  }
}

int main(void) {
  const int shapes[][3] = {{80, 80, 0}, {59, 80, 1}, {75, 77, 2}, {41, 76, 3}};
  for (int shape = 0; shape < 4; shape++) {
    const int n = shapes[shape][0], pitch = shapes[shape][1], start = shapes[shape][2];
    for (int i = 0; i < CELLS; i++) {
      reals[i] = singles[i] = i * 37 % 19 / 16.0f;
      solved[i] = words[i] = marks[i] = i;
    }
    solve(n, pitch, reals + start, solved + 1);
    filter(n, pitch, singles + start, words + 3 - start, marks);
    double sum = 0;
    unsigned hash = 0;
    for (int i = 0; i < CELLS; i++) {
      sum += (i % 7 + 1) * (solved[i] + singles[i]);
      hash = hash * 1000003 + words[i] + 5 * marks[i];
    }
    printf("%a %u\n", sum, hash);
  }
  return 0;
}
