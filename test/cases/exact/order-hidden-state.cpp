// State that operands share through a member, a constructor, a capture or a reference
// keeps each of these loops on the host.
// expect: any
// fallback: evaluation-order
#include <cstdio>

struct Stream { unsigned *state; };
static unsigned next(const Stream &stream) { return *stream.state = *stream.state * 5 + 1; }
struct Draw {
  explicit Draw(unsigned &state) : value(state = state * 5 + 1) {}
  unsigned value;
};
static unsigned mix(unsigned a, unsigned b) { return a * 3 + b; }
static unsigned mix(Draw a, Draw b) { return mix(a.value, b.value); }
static unsigned out[4][4096];

int main() {
#pragma tornado parallel
  for (int i = 0; i < 4096; i++) {
    unsigned state = i;
    const Stream first{&state}, second = first;
    out[0][i] = mix(next(first), next(second));
  }
#pragma tornado parallel
  for (int i = 0; i < 4096; i++) {
    unsigned state = i;
    out[1][i] = mix(Draw(state), Draw(state));
  }
#pragma tornado parallel
  for (int i = 0; i < 4096; i++) {
    unsigned state = i;
    auto step = [&own = state] { return ++own; };
    out[2][i] = mix(step(), state);
  }
#pragma tornado parallel
  for (int i = 0; i < 4096; i++) {
    unsigned state = i, &same = state;
    out[3][i] = mix(Draw(same).value, state);
  }
  std::printf("%u %u %u %u\n", out[0][7], out[1][7], out[2][7], out[3][7]);
}
