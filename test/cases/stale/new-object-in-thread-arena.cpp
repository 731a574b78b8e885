// A loop that might read far past a small block is sent the free memory behind it, also in the heap
// of another thread. An object that is made there later has its own contents.
// flags: -pthread
// expect: device
// min-device-runs: 8
#include <cstdio>
#include <cstdlib>
#include <thread>

enum { ITEMS = 12000, FEW = 8, STEPS = 4 };
static long out[ITEMS], results[STEPS];
static char isWanted[ITEMS];

static void work() {
  long *few = new long[FEW]{1, 2, 3, 4, 5, 6, 7, 8};
  std::free(std::calloc(ITEMS + 1000, sizeof(long)));
  for (int i = 0; i < FEW; i++) isWanted[i] = 1;
  for (int step = 0; step < STEPS; step++) {
#pragma tornado parallel
    for (int i = 0; i < ITEMS; i++) out[i] = isWanted[i] ? few[i] : 0;
    const long *made = new long[FEW]{10, 20, 30, 40, 50, 60, 70, step};
#pragma tornado parallel
    for (int i = 0; i < ITEMS; i++) out[i] += made[i % FEW];
    for (int i = 0; i < FEW; i++) results[step] += out[i] & 0xffff;
  }
}

int main() {
  std::thread(work).join();
  for (long result : results) std::printf("%ld\n", result);
}
