// A read-only table is sent once, although the host sorts another array at each step.
// expect: device
// tornado-flags: --tornado-from=openmp
// flags: -fopenmp
// env: OMP_NUM_THREADS=2
// max-bytes-to-device: 400000
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 256, COLUMNS = 256 };

static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static void rate(int *score, const int *table, int key) {
#pragma omp parallel for
    for (int r = 0; r < ROWS; r++) {
        int sum = 0;
        for (int c = 0; c < COLUMNS; c++)
            sum += table[r * COLUMNS + c] ^ key;
        score[r] = sum;
    }
}

int main(void) {
    int *table = malloc(ROWS * COLUMNS * sizeof *table), *score = malloc(ROWS * sizeof *score), key = 1;
    for (int i = 0; i < ROWS * COLUMNS; i++)
        table[i] = i % 101;
    for (int step = 0; step < 20; step++) {
        rate(score, table, key);
        qsort(score, ROWS, sizeof *score, ascending);
        key = score[ROWS / 2] % 97 + step;
    }
    printf("%d\n", key);
    free(table);
    free(score);
    return 0;
}
