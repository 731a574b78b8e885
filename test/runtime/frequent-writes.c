// Once middling writes are frequent, the host no longer waits for them. It must still be free to
// change its array at once, whether that is sent whole or in rows.
//
// RUN: tornado-cc -O2 --tornado-strict %s -o %t
// RUN: env TORNADO_ZERO_COPY=0 TORNADO_REQUIRE_DEVICE=1 %t
// RUN: env TORNADO_ZERO_COPY=0 %{offloads} %t
#include "../Inputs/expect.h"

enum { ROWS = 256, PITCH = 512, COLUMNS = 128, STEPS = 40 };

static int whole[ROWS * COLUMNS], wide[ROWS * PITCH], sums[ROWS * COLUMNS];

int main(void) {
  for (int step = 1; step <= STEPS; step++) {
    for (int at = 0; at < ROWS * COLUMNS; at++)
      whole[at] = step + at;
    for (int at = 0; at < ROWS * PITCH; at++)
      wide[at] = step * (at % 1000);
#pragma tornado parallel
    for (int row = 0; row < ROWS; row++)
      for (int column = 0; column < COLUMNS; column++)
        sums[row * COLUMNS + column] += whole[row * COLUMNS + column] + wide[row * PITCH + column + 3];
  }
  const int steps = STEPS * (STEPS + 1) / 2;
  for (int at = 0; at < ROWS * COLUMNS; at++)
    EXPECT(sums[at] == steps + STEPS * at + steps * ((at / COLUMNS * PITCH + at % COLUMNS + 3) % 1000));
}
