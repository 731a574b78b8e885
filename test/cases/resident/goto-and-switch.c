// Statements that are reached by `goto`, by `case` labels and by falling through are guarded.
// min-device-runs: 20
// max-bytes-to-device: 86016
// max-bytes-to-host: 86016
//
// The array moves once, apart from single elements: 65536 bytes each way, times 1.25, plus 4096.
#include <stdio.h>

enum { N = 16384 };

static unsigned cells[N];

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
    int step = 0;
    unsigned seen = 0;
    goto start;
again:
    seen += cells[step];
    switch (step % 4) {
    case 0:
        cells[1] = seen;
        /* fall through */
    case 1:
        advance(cells, N, 1);
        break;
    case 2:
        if (cells[2] % 2)
            goto start;
        /* fall through */
    default:
        seen ^= cells[N - 1];
    }
start:
    advance(cells, N, seen);
    if (++step == 14)
        goto done;
    goto again;
done:
    printf("%u %u\n", seen, checksum(cells, N));
    return 0;
}
