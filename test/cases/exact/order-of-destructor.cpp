// Arguments whose side effect is in a destructor come in the host compiler's order.
// expect: any
#include <cstdio>
int two(int a, int b) { return a * 100 + b; }
struct Guard { int &r; ~Guard() { r++; } };
int next(int &x) { Guard g{x}; return x; }
int main() {
  int o[20];
#pragma tornado parallel
  for (int i = 0; i < 20; i++) {
    int x = i;
    o[i] = two(next(x), next(x));
  }
  for (int x : o) std::printf("%d\n", x);
}
