// Before C++17, gcc reads a pointer to a function after the arguments, so the loop stays on the host.
// expect: any
// fallback: evaluation-order
// flags: -std=c++14
#include <cstdio>
using Function = int (*)(int);
static int first(int value) { return value + 100; }
static int second(int value) { return value + 200; }
static int redirect(Function &function) { return function = second, 1; }
static int results[4096];
int main() {
#pragma tornado parallel
  for (int i = 0; i < 4096; i++) {
    Function function = first;
    results[i] = function(redirect(function)) + i;
  }
  std::printf("%d\n", results[7]);
}
