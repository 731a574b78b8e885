// Partial sums indexed by the thread number, and added up afterwards. With no schedule clause, one thread may take all iterations.
// tornado-flags: --tornado-from=openmp
// flags: -fopenmp
// env: OMP_NUM_THREADS=2
#include <omp.h>
#include <stdio.h>

enum { N = 20000, THREADS = 2, BINS = 8 };
static int value[N], partial[THREADS][BINS];

int main(void) {
    for (int i = 0; i < N; i++)
        value[i] = i * 37 % 1001;
#pragma omp parallel num_threads(THREADS)
    {
        int me = omp_get_thread_num();
#pragma omp for
        for (int i = 0; i < N; i++)
            partial[me][value[i] % BINS] += value[i];
    }
    for (int b = 0; b < BINS; b++) {
        int sum = 0;
        for (int t = 0; t < THREADS; t++)
            sum += partial[t][b];
        printf("%d\n", sum);
    }
    return 0;
}
