// A reduction on a structure runs on the device, also where two fields share an aligned word.
// flags: -std=c++17 -D_GLIBCXX_USE_TBB_PAR_BACKEND=0
// tornado-flags: --tornado-from=stdpar
#include <algorithm>
#include <cstdio>
#include <execution>
#include <numeric>
#include <vector>

struct Summary {
  long sum;
  int least, most;
};

int main() {
  std::vector<Summary> all;
  for (int i = 0; i < 777; i++)
    all.push_back({i, i % 101 - 9, i % 97});
  const Summary total = std::reduce(
      std::execution::par, all.begin(), all.end(), Summary{5, 50, -1}, [](Summary a, Summary b) {
        return Summary{a.sum + b.sum, std::min(a.least, b.least), std::max(a.most, b.most)};
      });
  std::printf("%ld %d %d\n", total.sum, total.least, total.most);
}
