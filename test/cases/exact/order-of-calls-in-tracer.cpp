// mix(trace(d-1,g), trace(d-1,g)) with one engine gives gcc's result, or the loop is refused.
// expect: any
#include <cstdio>
#include <random>
#include <vector>
struct V {
  double x;
};
V mix(V a, V b) { return {a.x * .25 + b.x * .75}; }
V tr(int d, std::minstd_rand &g) {
  double r = g() % 100;
  if (!d)
    return {r};
  return mix(tr(d - 1, g), tr(d - 1, g));
}
int main() {
  std::vector<double> o(20);
#pragma tornado parallel
  for (int i = 0; i < 20; i++) {
    std::minstd_rand g(i + 1);
    o[i] = tr(2, g).x;
  }
  for (double v : o)
    printf("%g\n", v);
}
