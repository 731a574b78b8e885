// No driver takes memory from a program's own small arena.
// expect: any
// stderr: a driver would use the program's own 'operator new'
#include <cstdio>
#include <cstdlib>
#include <vector>

alignas(16) static char arena[1 << 16];
static std::size_t used, calls;

void *operator new(std::size_t size) {
  if (used + size > sizeof arena)
    std::abort();
  ++calls;
  used += (size + 15) / 16 * 16;
  return arena + used - (size + 15) / 16 * 16;
}
void operator delete(void *) noexcept {}
void operator delete(void *, std::size_t) noexcept {}

std::vector<int> values(4096);

int main() {
#pragma tornado parallel
  for (int i = 0; i < 4096; i++)
    values[i] = 3 * i;
  std::printf("%d after %zu calls\n", values[7], calls);
}
