// A loop that may write an array leaves the rest as it is: between the host's own writes, and where that cannot be written at all.
// min-device-runs: 12
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { COUNT = 1 << 17, STEPS = 10 };

static const int constant[COUNT] = {1, 2, 3};

static long lower(int *values, int limit) {
    long sum = 0;
#pragma tornado parallel
    for (int i = 0; i < COUNT; i++) {
        if (values[i] > limit)
            values[i] -= i % 7 + 1;
        sum += values[i];
    }
    return sum;
}

int main(void) {
    int *values = aligned_alloc(4096, COUNT * sizeof *values);
    for (int i = 0; i < COUNT; i++)
        values[i] = i * 37 % 101;
    for (int step = 0; step < STEPS; step++) {
        printf("%ld\n", lower(values, 60));
        values[step * 1009] = 50 + 3 * step;
    }

    if (mprotect(values, COUNT * sizeof *values, PROT_READ) != 0)
        return 1;
    printf("%ld %ld\n", lower(values, 1000), lower((int *)constant, 1000));
    unsigned hash = 0;
    for (int i = 0; i < COUNT; i++)
        hash = hash * 31 + values[i] + constant[i];
    printf("%u\n", hash);
    return 0;
}
