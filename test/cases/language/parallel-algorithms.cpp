// --tornado-auto takes the standard algorithms with par_unseq.
// flags: -std=c++17 -D_GLIBCXX_USE_TBB_PAR_BACKEND=0
// tornado-flags: --tornado-auto --tornado-from=openmp
#include <algorithm>
#include <cstdio>
#include <execution>
#include <numeric>
#include <vector>

int main() {
    const std::size_t n = 100000;
    std::vector<double> x(n), y(n);
    std::iota(x.begin(), x.end(), 0.0);
    std::transform(std::execution::par_unseq, x.begin(), x.end(), y.begin(),
                   [](double v) { return 2 * v + 1; });
    std::for_each(std::execution::par_unseq, x.begin(), x.end(), [](double &v) { v *= 0.5; });
    const double dot = std::transform_reduce(std::execution::par_unseq, x.begin(), x.end(), y.begin(), 0.0);
    std::printf("dot %.9e\n", dot);
}
