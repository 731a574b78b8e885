// Two calls of one lambda as arguments change the same capture, so the loop stays on the host.
// expect: any
// fallback: evaluation-order
#include <cstdio>
struct Point { unsigned x, y; };
static Point make(unsigned x, unsigned y) { return {x, y}; }
static Point points[4096];
int main() {
#pragma tornado parallel
  for (int i = 0; i < 4096; i++) {
    unsigned state = i;
    auto next = [&] { return state = state * 5 + 1; };
    points[i] = make(next(), next());
  }
  std::printf("%u %u\n", points[7].x, points[7].y);
}
