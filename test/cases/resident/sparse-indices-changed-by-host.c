// A kernel follows the index arrays as the host has last left them, also to columns it never used.
// min-device-runs: 30
// max-bytes-to-device: 290816
// max-bytes-to-host: 45056
//
// The columns, row starts and one vector go up, and a vector comes back: 5 * 32768 + 2 * 32768
// bytes go up and 32768 come back, times 1.25, plus 4096.
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 8192, PER_ROW = 4 };

static unsigned checksum(const unsigned *cells, int n) {
    unsigned hash = 0;
    for (int i = 0; i < n; i++)
        hash = hash * 31 + cells[i];
    return hash;
}

static void multiply(unsigned *out, const int *starts, const int *columns, const unsigned *in) {
#pragma tornado parallel
    for (int row = 0; row < ROWS; row++) {
        unsigned sum = row;
        for (int k = starts[row]; k < starts[row + 1]; k++)
            sum += 3 * in[columns[k]];
        out[row] = sum;
    }
}

int main(void) {
    int *starts = malloc((ROWS + 1) * sizeof *starts);
    int *columns = malloc(ROWS * PER_ROW * sizeof *columns);
    unsigned *x = malloc(ROWS * sizeof *x), *y = malloc(ROWS * sizeof *y);
    for (int row = 0; row <= ROWS; row++)
        starts[row] = row * PER_ROW;
    for (int k = 0; k < ROWS * PER_ROW; k++)
        columns[k] = k * 7 % (ROWS / 2);
    for (int row = 0; row < ROWS; row++)
        x[row] = row % 101;

    for (int step = 0; step < 15; step++) {
        if (step % 5 == 4) {
            columns[step * 100] = ROWS - step;
            starts[step]++;
        }
        multiply(y, starts, columns, x);
        multiply(x, starts, columns, y);
    }

    printf("%u\n", checksum(x, ROWS));
    free(starts);
    free(columns);
    free(x);
    free(y);
    return 0;
}
