// Signed and unsigned bit-fields wrap at their widths, and an update leaves the other fields alone.
// min-device-runs: 2
#include <stdio.h>

enum { N = 2001 };

struct cell {
    unsigned alive : 1, age : 5;
    int charge : 7;
    unsigned : 0;
    unsigned long long id : 40;
    unsigned colour : 3;
};

struct rules { unsigned growth : 3; int drift : 4; };

static void evolve(struct cell *cells, int n, struct rules rules) {
#pragma tornado parallel
    for (int i = 0; i < n; i++) {
        if (cells[i].alive)
            cells[i].age += rules.growth;
        cells[i].charge = cells[i].charge / 2 + rules.drift;
        cells[i].id = cells[i].id * 1000003ULL + i;
        cells[i].alive ^= cells[i].age > 28;
    }
}

int main(void) {
    static struct cell cells[N];
    for (int i = 0; i < N; i++)
        cells[i] = (struct cell){i % 3 > 0, i % 32, i % 128 - 64, 99991ULL * i, i % 8};
    for (int step = 0; step < 2; step++)
        evolve(cells, N, (struct rules){5, -3});

    unsigned long hash = 0;
    for (int i = 0; i < N; i++)
        hash = hash * 31 + cells[i].alive + 2 * cells[i].age + 64 * cells[i].charge +
               (unsigned long)cells[i].id + cells[i].colour;
    printf("charge %d age %d hash %lx\n", cells[1].charge, cells[1].age, hash);
    return 0;
}
