// Data stays on the device while the time loop fills containers, formats strings and writes streams.
// flags: -std=c++17
// max-bytes-to-device: 50000
// max-bytes-to-host: 50000
#include <cstdio>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

enum { N = 10000 };

static void step(int *field, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    field[i] = (field[i] * 3 + i) % 1009;
}

static double timed(std::vector<int> &field) {
  step(field.data(), N);
  return 0.5;
}

int main() {
  std::vector<int> field(N);
  std::vector<std::vector<double>> timings(2);
  std::ostringstream log;
  for (int round = 0; round < 30; round++) {
    timings[round % 2].push_back(timed(field));
    std::string label = "round " + std::to_string(round);
    log << std::setw(10) << label << '\n';
    static const std::string unit = "ms";
    if (round % 10 == 0)
      std::cout << label << unit << std::endl;
  }
  std::printf("%d %zu %zu\n", field[N - 1], timings[1].size(), log.str().size());
}
