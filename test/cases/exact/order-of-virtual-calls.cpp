// Two arguments whose overrides change their object come in the host compiler's order.
// expect: any
#include <cstdio>
#include <vector>

struct Source {
  virtual int next() const { return 0; }
};
struct Counter : Source {
  mutable int count = 0;
  int next() const override { return ++count; }
};

static int minus(int a, int b) { return a - b; }

int main() {
  std::vector<Counter> counters(20);
  int gaps[20];
#pragma tornado parallel
  for (int i = 0; i < 20; i++) {
    const Source &source = counters[i];
    gaps[i] = minus(source.next(), source.next());
  }
  std::printf("%d\n", gaps[7]);
}
