// A kernel follows a table of rows whose entries the host exchanges and replaces between steps.
// min-device-runs: 12
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 32, COLUMNS = 512 };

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

int main(void) {
    unsigned **rows = malloc(ROWS * sizeof *rows);
    for (int y = 0; y < ROWS; y++)
        rows[y] = calloc(COLUMNS, sizeof **rows);

    for (int step = 0; step < 12; step++) {
#pragma tornado parallel
        for (int y = 0; y < ROWS; y++)
            for (int x = 0; x < COLUMNS; x++)
                rows[y][x] = 3 * rows[y][x] + x + y;
        unsigned *pivot = rows[step];
        rows[step] = rows[ROWS - 1];
        rows[ROWS - 1] = pivot;
        advance(pivot, COLUMNS, rows[0][step]);
        rows[1][step] = pivot[2];
        if (step % 4 == 1) {
            free(rows[20]);
            rows[20] = calloc(COLUMNS, sizeof **rows);
        }
    }

    for (int y = 0; y < ROWS; y++) {
        printf("%u\n", checksum(rows[y], COLUMNS));
        free(rows[y]);
    }
    free(rows);
    return 0;
}
