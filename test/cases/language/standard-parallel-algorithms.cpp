// A program that is written with C++17's parallel algorithms, and has no loop of its own to mark.
// flags: -std=c++17 -D_GLIBCXX_USE_TBB_PAR_BACKEND=0
// tornado-flags: --tornado-auto
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <execution>
#include <numeric>
#include <vector>

int main() {
    std::vector<double> depth(50000), speed(depth.size());
    std::iota(depth.begin(), depth.end(), 1.0);
    std::transform(std::execution::par_unseq, depth.begin(), depth.end(), speed.begin(),
                   [](double h) { return std::sqrt(9.81 * h); });
    double flux = std::transform_reduce(std::execution::par_unseq, depth.begin(), depth.end(), speed.begin(), 0.0);
    std::printf("%.6e\n", flux);
}
