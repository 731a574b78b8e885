// After a `longjmp` out of guarded functions and a schedule, the host has current values.
// min-device-runs: 24
#include <setjmp.h>
#include <stdio.h>

enum { N = 4096 };

static jmp_buf restart;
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

static void step(int number) {
    unsigned scratch[N] = {0};
    advance(scratch, N, number);
    advance(cells, N, scratch[number]);
    if (number == 3)
        longjmp(restart, 1);
}

static void run(void) {
#pragma tornado schedule
    for (int number = 0; number < 10; number++)
        step(number);
}

int main(void) {
    static int attempts;
    if (setjmp(restart)) {
        printf("attempt %d: %u\n", attempts, checksum(cells, N));
        cells[attempts] = 0;
    }
    if (attempts++ < 3)
        run();
    return 0;
}
