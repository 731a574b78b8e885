// `realloc` carries current values along, and the block that it leaves is not written afterwards.
// min-device-runs: 40
// max-bytes-to-device: 536576
// max-bytes-to-host: 536576
//
// The array moves once at each size: 65536 + 131072 + 32768 + 196608 bytes each way, times 1.25,
// plus 4096.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    static const int sizes[] = {16384, 32768, 8192, 49152};
    unsigned *cells = NULL, *neighbours[4];
    int n = 0;
    for (int phase = 0; phase < 4; phase++) {
        cells = realloc(cells, sizes[phase] * sizeof *cells);
        for (; n < sizes[phase]; n++)
            cells[n] = n % 97;
        n = sizes[phase];
        neighbours[phase] = malloc(4096 * sizeof *cells);
        memset(neighbours[phase], phase + 1, 4096 * sizeof *cells);
        for (int step = 0; step < 10; step++)
            advance(cells, n, step);
    }

    printf("%u\n", checksum(cells, n));
    for (int phase = 0; phase < 4; phase++) {
        printf("%u\n", checksum(neighbours[phase], 4096));
        free(neighbours[phase]);
    }
    free(cells);
    return 0;
}
