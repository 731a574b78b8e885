// Data stays on the device across omp_set_num_threads.
// tornado-flags: --tornado-from=openmp
// flags: -fopenmp
// env: OMP_NUM_THREADS=2
// max-bytes-to-device: 100000
// max-bytes-to-host: 100000
#include <omp.h>
#include <stdio.h>

enum { N = 10000 };
static int cell[N], gain[N];

int main(void) {
    for (int i = 0; i < N; i++)
        cell[i] = i, gain[i] = i % 7;
    for (int step = 0; step < 20; step++) {
        omp_set_num_threads(2);
#pragma omp parallel for
        for (int i = 0; i < N; i++)
            cell[i] += gain[i];
    }
    printf("%d %d\n", cell[3], cell[N - 1]);
    return 0;
}
