// Calls of a recursion whose results are treated alike, or nearly so, each resume with their own
// values, on both sides of the level at which the stack leaves private memory.
// expect: device
#include <cstdio>
#include <vector>

struct Material {
  int kind;
  long glow, tint;
};
static Material materials[5] = {{0, 1, 3}, {1, 2, 5}, {2, 3, 7}, {3, 4, 11}, {4, 5, 13}};
static long others[5] = {17, 19, 23, 29, 31};

static unsigned long shade(unsigned seed, int left) {
  const int which = (seed >> 8) % 5;
  const Material &material = materials[which];
  if (left == 0)
    return material.glow;
  const unsigned next = seed * 1664525U + 1013904223U;
  switch (material.kind) {
  case 0:
    return material.glow + material.tint * shade(next, left - 1);
  case 1:
    return material.glow + (seed | 1) * shade(next + 1, left - 1);
  case 2:
    return others[which] + material.tint * shade(next + 2, left - 1);
  case 3:
    return material.glow - material.tint * shade(next + 3, left - 1);
  default:
    const unsigned long side = shade(next + 4, left < 3 ? left - 1 : 2);
    return side + material.tint * shade(next + 5, left - 1);
  }
}

int main() {
  const int n = 24;
  std::vector<unsigned long> shades(n);
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    shades[i] = shade(i * 2654435761U, i < 12 ? 58 + i : 12 * i);
  for (unsigned long each : shades)
    std::printf("%lu\n", each);
}
