// Host loops that stop early, skip elements or wrap their counters keep what they do not write.
// min-device-runs: 9
#include <stdio.h>
#include <string.h>

enum { N = 4096 };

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

int main(int argc, char **argv) {
    int n = argv ? 999 + argc : 0;
    advance(cells, N, 1);
    for (int i = 0; i < n; i++) {
        if (i == n / 2)
            break;
        cells[i] = i;
    }
    advance(cells, N, 2);
    for (int i = n; i-- > 0;)
        if (i % 3)
            cells[1000 + i] = i;
    advance(cells, N, 3);
    for (unsigned char i = n; i != 20; i++)
        cells[2000 + i] = i;
    advance(cells, N, 4);
    for (int y = 0; y < n / 50; y++)
        for (int x = 0; x < y; x++)
            cells[2500 + y * 32 + x] = x;
    advance(cells, N, 5);
    for (unsigned *at = cells + 3200; at < cells + 3200 + n / 2; at += 3)
        *at = 7;
    advance(cells, N, 6);
    memset((char *)(cells + 3800) + 1, 0, n / 10);
    advance(cells, N, 7);
    memmove(cells + 3, cells, n);
    advance(cells, N, 8);
    cells[0] = n, cells[cells[0] + 1] = 0;
    advance(cells, N, 9);
    printf("%u\n", checksum(cells, N));
    return 0;
}
