// OpenMP teams read and write what marked loops have left, and their barriers publish it.
// flags: -fopenmp
// min-device-runs: 20
#include <stdio.h>

enum { N = 4096 };

static unsigned cells[N], parts[2][N];

static void advance(unsigned *cells, int n, unsigned seed) {
#pragma tornado parallel
    for (int i = 0; i < n; i++)
        cells[i] = 3 * cells[i] + seed + i;
}

static unsigned checksum(const unsigned *cells, int n) {
    unsigned hash = 0;
    for (int i = 0; i < n; i++)
        hash = hash * 31 + cells[i];
    return hash;
}

static unsigned total(void) {
    unsigned sum = 0;
#pragma omp parallel for reduction(+ : sum) num_threads(2)
    for (int i = 0; i < N; i++)
        sum += cells[i];
    return sum;
}

static void share_parts(void) {
#pragma omp for
    for (int part = 0; part < 2; part++)
        advance(parts[part], N, part + cells[0]);
#pragma omp for
    for (int part = 0; part < 2; part++)
        cells[1 + part] = parts[1 - part][5];
}

int main(void) {
    for (int step = 0; step < 5; step++) {
        advance(cells, N, step);
#pragma omp parallel for num_threads(2)
        for (int i = 0; i < N; i += 2)
            cells[i] ^= cells[i + 1];
        advance(cells, N, step);
        printf("%u\n", total());
#pragma omp parallel num_threads(2)
        share_parts();
    }
    printf("%u\n", checksum(cells, N));
    return 0;
}
