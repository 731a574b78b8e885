// The initialiser of a static local variable sees current data, and so does the code after it.
#include <cstdio>
#include <vector>

enum { N = 10000 };

static void step(int *field, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    field[i] = (field[i] * 3 + i) % 1009;
}

static std::vector<int> stepped() {
  std::vector<int> made(N);
  step(made.data(), N);
  return made;
}

// It relies on the zeros that a static object starts with.
struct Snapshot {
  explicit Snapshot(const int *field) {
    if (!taken)
      value = field[11];
  }
  int taken, value;
};

static void report(int *field, int round) {
  static const int first = field[3];
  step(field, N);
  static Snapshot snapshot(field);
  step(field, N);
  static const std::vector<int> copy(field, field + N);
  static std::vector<int> own = stepped();
  step(field, N);
  static const int &bound = field[4] + 1;
  step(field, N);
  static int one = field[5], two = one + field[6];
  std::printf("%d %d %d %d %d %d\n", first, snapshot.value, copy[12], own[round + 1], bound, two);
}

int main() {
  std::vector<int> field(N);
  for (int round = 0; round < 3; round++) {
    step(field.data(), N);
    report(field.data(), round);
  }
}
