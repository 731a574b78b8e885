// Two calls of a stateful std::function as arguments come in the host compiler's order.
// expect: any
#include <cstdio>
#include <functional>
int two(int a, int b) { return a * 100 + b; }
int main() {
  int o[20];
#pragma tornado parallel
  for (int i = 0; i < 20; i++) {
    int x = i;
    std::function<int()> next = [&] { return ++x; };
    o[i] = two(next(), next());
  }
  for (int x : o) std::printf("%d\n", x);
}
