// Two atomic updates as arguments give gcc's result, or the loop is refused.
// expect: any
#include <cstdio>
#include <atomic>
int two(int a, int b) { return a * 100 + b; }
int main() {
  int o[20];
#pragma tornado parallel
  for (int i = 0; i < 20; i++) {
    std::atomic<int> t{i};
    o[i] = two(t++, t++);
  }
  for (int x : o) std::printf("%d\n", x);
}
