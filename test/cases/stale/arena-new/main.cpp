// A loop sees what the host has put into memory that an arena behind operator new hands out again.
// expect: any
#include <cstddef>
#include <cstdio>
extern std::size_t arenaUsed;
int main() {
  const std::size_t mark = arenaUsed;
  for (int frame = 1; frame <= 3; frame++) {
    int *sums = new int[4096]();
#pragma tornado parallel
    for (int i = 0; i < 4096; i++) sums[i] += frame;
    std::printf("frame %d: %d\n", frame, sums[7]);
    arenaUsed = mark;
  }
}
