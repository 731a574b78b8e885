// An inner loop adds to one sum for each member of a crew, and those with none go past. Widths of 0,
// of a few, of a whole crew and of more must all give the sequential sums.
// env: TORNADO_SET=variant=phases
#include <stdio.h>

enum { ROWS = 5, STEPS = 37, WIDEST = 300 };
static unsigned values[STEPS * WIDEST], sums[ROWS * WIDEST];

static void mix(int width) {
#pragma tornado parallel
  for (int row = 0; row < ROWS; row++) {
    unsigned weight[STEPS];
    for (int step = 0; step < STEPS; step++)
      weight[step] = values[STEPS - 1 - step] + row;
    for (int step = 0; step < STEPS; step++)
      for (int i = 0; i < width; i++)
        sums[row * WIDEST + i] = sums[row * WIDEST + i] * 3 + weight[step] * values[step * width + i];
  }
}

int main(void) {
  static const int widths[] = {0, 1, 19, 32, 33, 256, WIDEST};
  for (int i = 0; i < STEPS * WIDEST; i++)
    values[i] = i * 2654435761U;
  for (unsigned turn = 0; turn < sizeof widths / sizeof *widths; turn++) {
    mix(widths[turn]);
    unsigned digest = 0;
    for (int i = 0; i < ROWS * WIDEST; i++)
      digest = digest * 31 + sums[i];
    printf("%u\n", digest);
  }
}
