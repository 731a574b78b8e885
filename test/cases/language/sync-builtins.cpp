// The __sync builtins are atomic on a device.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
#include <cstdio>
#include <vector>

int main() {
    const int n = 600;
    std::vector<double> in(4 * n + 32), out(n);
    for (int i = 0; i < 4 * n + 32; ++i)
        in[i] = i * 7 % 13;
    std::vector<int> degree(13), claimed(13);
#pragma omp parallel for
    for (int i = 0; i < n; ++i) {
        const int vertex = static_cast<int>(in[i]);
        __sync_fetch_and_add(&degree[vertex], 1);
        __sync_bool_compare_and_swap(&claimed[vertex], 0, vertex + 1);
        out[i] = vertex;
    }
    double sum = 0;
    for (int i = 0; i < n; ++i)
        sum += out[i] * (1 + i % 3);
    std::printf("sum %.9e\n", sum);
    std::printf("degree %d claimed %d\n", degree[3], claimed[3]);
}
