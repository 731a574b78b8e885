// A call's object comes before its arguments, and a shift goes from the left, under gcc's older
// standards too. So the device runs the loop.
// flags: -std=c++14
#include <cstdio>
struct Bin {
  unsigned sum = 0;
  void add(unsigned value) { sum += value; }
  Bin &operator<<(unsigned value) { return sum = sum * 3 + value, *this; }
};
static unsigned next(unsigned &state) { return state = state * 5 + 1; }
static Bin &choose(Bin *bins, unsigned &state) { return bins[next(state) % 2]; }
static unsigned sums[4096];
int main() {
#pragma tornado parallel
  for (int i = 0; i < 4096; i++) {
    unsigned state = i;
    Bin bins[2];
    choose(bins, state).add(next(state));
    bins[0] << next(state) << next(state);
    sums[i] = bins[0].sum * 7 + bins[1].sum;
  }
  std::printf("%u %u\n", sums[7], sums[8]);
}
