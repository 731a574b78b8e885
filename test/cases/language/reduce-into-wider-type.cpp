// On the host too, `reduce` adds in the type of its first value, as the library's own does.
// flags: -std=c++17 -D_GLIBCXX_USE_TBB_PAR_BACKEND=0
// tornado-flags: --tornado-from=stdpar
// env: TORNADO_SET=device=host
// expect: any
#include <cstdio>
#include <execution>
#include <numeric>
#include <vector>

int main() {
  const std::vector<unsigned> large(1000, 4000000000U);
  std::printf("%lu\n", std::reduce(std::execution::par, large.begin(), large.end(), 0UL));
}
