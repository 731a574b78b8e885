// gcc evaluates the argument of an explicit call of `operator=` first, so the loop stays on the host.
// expect: any
// fallback: evaluation-order
// flags: -std=c++17
#include <cstdio>
struct Bin { unsigned sum; };
static unsigned next(unsigned &state) { return state = state * 5 + 1; }
static Bin &choose(Bin *bins, unsigned &state) { return bins[next(state) % 2]; }
static Bin make(unsigned &state) { return {next(state)}; }
static unsigned sums[4096];
int main() {
#pragma tornado parallel
  for (int i = 0; i < 4096; i++) {
    unsigned state = i;
    Bin bins[2] = {};
    choose(bins, state).operator=(make(state));
    sums[i] = bins[0].sum * 7 + bins[1].sum;
  }
  std::printf("%u %u\n", sums[7], sums[8]);
}
