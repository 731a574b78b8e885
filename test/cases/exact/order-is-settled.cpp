// Operands that change a generator's state are offloaded where nothing else in the expression can
// reach that state, or where any order gives the same value.
#include <cstdio>
#include <vector>

struct Generator {
  unsigned state;
  unsigned operator()() { return (state = state * 1664525 + 1013904223) >> 24; }
};
static unsigned next(unsigned *state) { return (*state = *state * 5 + 1) & 255; }
static void bump(unsigned &value) { value++; }

int main() {
  const int n = 3000;
  std::vector<unsigned> weights(n, 3), out(n);
  std::vector<Generator> kept(n, Generator{7});
  std::vector<float> levels(n, 0.5f);
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    unsigned seed = i;
    Generator own{seed};
    bump(seed);
    out[i] = next(&seed) * weights[i] + own();
    out[i] += next(&seed) + next(&seed) + next(&seed);
    unsigned gap = own() - own();
    Generator pair[2] = {{own()}, {own()}};
    gap += pair[0].state * 3 + pair[1].state;
    levels[i] = levels[i] * kept[i]() + gap % 8;
  }
  std::printf("%u %.1f\n", out[77], levels[77]);
}
