// Arguments whose side effect is a placement new come in the host compiler's order.
// expect: any
#include <cstdio>
#include <new>
int two(int a, int b) { return a * 100 + b; }
struct V { int x; };
int next(V &v) { int n = v.x + 1; new (&v) V{n}; return n; }
int main() {
  int o[20];
#pragma tornado parallel
  for (int i = 0; i < 20; i++) {
    V v{i};
    o[i] = two(next(v), next(v));
  }
  for (int x : o) std::printf("%d\n", x);
}
