// Data stays on the device through two files that have no pragma.
// tornado-flags: --tornado-whole-program
// min-device-runs: 40
// max-bytes-to-device: 86016
// max-bytes-to-host: 86016
//
// The array moves once, apart from single elements: 65536 bytes each way, times 1.25, plus 4096.
#include "model.h"

#include <stdio.h>
#include <stdlib.h>

enum { N = 16384 };

static unsigned checksum(const unsigned *cells, int n) {
    unsigned hash = 0;
    for (int i = 0; i < n; i++)
        hash = hash * 31 + cells[i];
    return hash;
}

int main(void) {
    unsigned *cells = calloc(N, sizeof *cells);
    for (int number = 0; number < 20; number++) {
        step(cells, N, number);
        printf("%u\n", cells[number]);
    }
    printf("%u\n", checksum(cells, N));
    free(cells);
    return 0;
}
