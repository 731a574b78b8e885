// The C library's generators with a state of the caller's give the host's sequences.
#include <cstdio>
#include <cstdlib>
#include <vector>

int main() {
    const int n = 600;
    std::vector<double> in(4 * n + 32), out(n);
    for (int i = 0; i < 4 * n + 32; ++i)
        in[i] = i * 7 % 13;
#pragma tornado parallel
    for (int i = 0; i < n; ++i) {
        unsigned short state[3] = {1, 2, static_cast<unsigned short>(i)};
        unsigned seed = i;
        out[i] = erand48(state);
        out[i] += rand_r(&seed) % 100;
    }
    double sum = 0;
    for (int i = 0; i < n; ++i)
        sum += out[i] * (1 + i % 3);
    std::printf("sum %.9e\n", sum);
}
