// A container that a function fills on the device and returns stays there.
// max-bytes-to-device: 50000
// max-bytes-to-host: 1000
#include <cstdio>
#include <vector>

enum { N = 10000 };

static void step(int *field, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    field[i] = (field[i] * 3 + i) % 1009;
}

__attribute__((noinline)) static std::vector<int> start() {
  std::vector<int> field(N);
  step(field.data(), N);
  return field;
}

int main() {
  std::vector<int> field = start();
  step(field.data(), N);
  std::printf("%d\n", field[N - 1]);
}
