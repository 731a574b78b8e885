// The rest of a statement sees what a marked loop in it has written, wherever it then points.
// min-device-runs: 12
#include <stdio.h>

enum { N = 4096 };

static unsigned first[N], second[N], *current = first;
static int cursor;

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

static unsigned *middle_after_step(void) {
    advance(current, N, 1);
    return current + N / 2;
}

static void step_and_move_on(void) {
    advance(current, N, 2);
    cursor += 37;
}

static void switch_and_step(void) {
    current = current == first ? second : first;
    advance(current, N, 3);
}

int main(void) {
    unsigned seen = 0;
    for (int round = 0; round < 2; round++) {
        *middle_after_step() = 5;
        seen += *middle_after_step();
        step_and_move_on(), seen += current[cursor];
        switch_and_step(), current[cursor] = 1;
        current[1] = 2, advance(current, N, 4), current[1] += 3, advance(current, N, 5);
        while (current[2]++ % 4 && seen % 8)
            advance(current, N, seen++);
    }
    printf("%u %u %u\n", seen, checksum(first, N), checksum(second, N));
    return 0;
}
