// A read-only table is sent once, although the host stores through a pointer that ?: chooses.
// expect: device
// tornado-flags: --tornado-from=openmp
// flags: -fopenmp
// env: OMP_NUM_THREADS=2
// max-bytes-to-device: 400000
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 256, COLUMNS = 256 };

struct pair { int *first, *second; };

static void adjust(struct pair *p, int n, int both) {
    for (int i = 0; i < n; i++)
        for (int which = 0; which < (i < both ? 2 : 1); which++) {
            int *chosen = which == 0 ? p->first : p->second;
            chosen[i] += i;
        }
}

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
        struct pair halves = {score, score + ROWS / 2};
        adjust(&halves, ROWS / 2, key);
        key = score[ROWS / 2] % 97;
    }
    printf("%d\n", key);
    free(table);
    free(score);
    return 0;
}
