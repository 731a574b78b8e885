// In C++20 a kernel finds a derived class's field in its base's tail padding, as gcc does.
// flags: -std=c++20
#include <cstdio>
#include <vector>
struct Body {
  Body() = default;
  double mass;
  int id;
};
struct Particle : Body {
  int cell;
};
int main() {
  std::vector<Particle> p(8192);
#pragma tornado parallel
  for (int i = 0; i < 4096; i++) p[i].cell = i + 100;
  std::printf("cell %d, id %d\n", p[7].cell, p[7].id);
}
