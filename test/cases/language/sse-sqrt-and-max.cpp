// SSE's square root and maximum run on a device.
#include <cstdio>
#include <emmintrin.h>
#include <vector>

int main() {
    const int n = 600;
    std::vector<double> in(4 * n + 32), out(n);
    for (int i = 0; i < 4 * n + 32; ++i)
        in[i] = i * 7 % 13;
#pragma tornado parallel
    for (int i = 0; i < n; ++i) {
        const __m128d pair = _mm_loadu_pd(&in[2 * i]);
        out[i] = _mm_cvtsd_f64(_mm_max_pd(_mm_sqrt_pd(pair), _mm_set1_pd(2)));
    }
    double sum = 0;
    for (int i = 0; i < n; ++i)
        sum += out[i] * (1 + i % 3);
    std::printf("sum %.9e\n", sum);
}
