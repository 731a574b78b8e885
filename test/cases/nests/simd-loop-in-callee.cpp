// A short omp simd loop in a function that a parallel loop calls has no glue of its own.
// expect: mixed
// fallback: if-clause
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// max-host-runs: 10
#include <cstdio>
#include <vector>

template <int Lanes> static void block(const float *x, float *y, int rounds) {
    float total[Lanes] = {};
    for (int r = 0; r < rounds; ++r) {
#pragma omp simd
        for (int l = 0; l < Lanes; ++l)
            total[l] += x[l] * (r % 7);
    }
    for (int l = 0; l < Lanes; ++l)
        y[l] = total[l];
}

static void all(const std::vector<float> &x, std::vector<float> &y, bool offload) {
    const int n = static_cast<int>(x.size());
#pragma omp parallel for if (offload)
    for (int b = 0; b < n; ++b)
        block<1>(&x[b], &y[b], 500);
}

int main() {
    std::vector<float> x(256, 0.5f), y(256);
    all(x, y, false); // stands for a run that placement gives to the host
    std::printf("host %.6e\n", y[9]);
    all(x, y, true);
    std::printf("device %.6e\n", y[200]);
}
