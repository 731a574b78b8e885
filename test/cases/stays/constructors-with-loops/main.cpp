// Data stays on the device across constructors that run marked loops, of this file and of another.
// Their initialisers see current values, and do not undo what their bodies write.
// tornado-flags: --tornado-whole-program
// max-bytes-to-device: 1200000
// max-bytes-to-host: 1200000
#include "field.h"

#include <cstdio>

constexpr int size = 100000;
static int cells[size];

struct Step {
  int before, marks[64] = {};

  Step(int *values, int step) : before(values[step]++) {
#pragma tornado parallel
    for (int i = 0; i < size; i++)
      values[i] = (values[i] * 3 + i + before) % 1009;
#pragma tornado parallel
    for (int i = 0; i < 64; i++)
      marks[i] = values[i];
  }
};

int main() {
  Table table(size);
  for (int step = 0; step < 30; step++) {
    Step done(cells, step);
    Summary summary(table, cells, size);
    std::printf("%d %d %d %ld\n", done.before, done.marks[9], summary.first, summary.total);
  }
}
