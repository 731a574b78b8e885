// Scratch arrays on the heap and the stack, of fixed and variable length, never move.
// min-device-runs: 60
// max-bytes-to-device: 86016
// max-bytes-to-host: 86016
//
// Only the cells move: 65536 bytes each way, times 1.25, plus 4096.
#include <stdio.h>
#include <stdlib.h>

enum { N = 16384 };

static void derive(unsigned *to, const unsigned *from, int n) {
#pragma tornado parallel
    for (int i = 0; i < n; i++)
        to[i] = from[i] / 2 + 1;
}

static void add(unsigned *to, const unsigned *from, int n) {
#pragma tornado parallel
    for (int i = 0; i < n; i++)
        to[i] += from[i];
}

static unsigned checksum(const unsigned *cells, int n) {
    unsigned hash = 0;
    for (int i = 0; i < n; i++)
        hash = hash * 31 + cells[i];
    return hash;
}

static void with_heap(unsigned *cells, int n) {
    unsigned *scratch = malloc(n * sizeof *scratch);
    derive(scratch, cells, n);
    add(cells, scratch, n);
    free(scratch);
}

static void with_stack(unsigned *cells) {
    unsigned scratch[N];
    derive(scratch, cells, N);
    add(cells, scratch, N);
}

static void with_variable_length(unsigned *cells, int n) {
    unsigned scratch[n];
    derive(scratch, cells, n);
    add(cells, scratch, n);
}

int main(void) {
    static unsigned cells[N];
    for (int i = 0; i < N; i++)
        cells[i] = i % 211;
    for (int step = 0; step < 10; step++) {
        with_heap(cells, N);
        with_stack(cells);
        with_variable_length(cells, N - step);
    }
    printf("%u\n", checksum(cells, N));
    return 0;
}
