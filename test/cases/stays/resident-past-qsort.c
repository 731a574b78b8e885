// A resident table stays on the device past a helper that filters into an array and sorts it.
// expect: device
// tornado-flags: --tornado-from=openmp
// flags: -fopenmp
// env: OMP_NUM_THREADS=2
// max-bytes-to-device: 400000
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 256, COLUMNS = 256 };

static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
struct sorter { int wanted, *kept; };

static int median_of_even(const int *score, struct sorter *s) {
    int n = 0;
    if (!s->wanted)
        return score[0];
    for (int r = 0; r < ROWS; r++)
        if (score[r] % 2 == 0)
            s->kept[n++] = score[r];
    qsort(s->kept, n, sizeof *s->kept, ascending);
    return n ? s->kept[n / 2] : 0;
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
    static int kept[ROWS];
    struct sorter sorter = {1, kept};
    for (int i = 0; i < ROWS * COLUMNS; i++)
        table[i] = i % 101;
#pragma tornado schedule resident(table[0:ROWS * COLUMNS])
    for (int step = 0; step < 20; step++) {
        rate(score, table, key);
        key = median_of_even(score, &sorter) % 97 + step;
    }
    printf("%d\n", key);
    free(table);
    free(score);
    return 0;
}
