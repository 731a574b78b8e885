// Arguments that change one object through the references that calls return come in the host
// compiler's order.
// expect: any
#include <cstdio>
#include <utility>

struct Counter {
  int count;
  int &current() { return count; }
};
static int &either(int &first, int &second, bool takesFirst) {
  if (takesFirst)
    return first;
  return second;
}
static int *same(int *number) { return number; }
static int byMethod(Counter &counter) { return ++counter.current(); }
static int byChoice(int &own, int &shared) { return ++either(own, shared, false); }
static int byPointer(int &shared) { return ++*same(&shared); }
static int byForwarding(int &shared) { return ++std::forward<int &>(shared); }
static int minus(int a, int b) { return a - b; }

int main() {
  int out[4][8];
#pragma tornado parallel
  for (int i = 0; i < 8; i++) {
    Counter counter{i};
    out[0][i] = minus(byMethod(counter), byMethod(counter));
  }
#pragma tornado parallel
  for (int i = 0; i < 8; i++) {
    int first = 0, second = 0, shared = i;
    out[1][i] = minus(byChoice(first, shared), byChoice(second, shared));
  }
#pragma tornado parallel
  for (int i = 0; i < 8; i++) {
    int shared = i;
    out[2][i] = minus(byPointer(shared), byPointer(shared));
  }
#pragma tornado parallel
  for (int i = 0; i < 8; i++) {
    int shared = i;
    out[3][i] = minus(byForwarding(shared), byForwarding(shared));
  }
  for (auto &row : out)
    std::printf("%d\n", row[5]);
}
