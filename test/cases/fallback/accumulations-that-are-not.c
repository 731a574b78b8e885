// Updates that look like reductions, but whose result depends on the order of iterations.
// expect: any
// fallback: dependence
// min-host-runs: 7
#include <stdio.h>

enum { N = 2003 };

int main(void) {
    static int data[N];
    for (int i = 0; i < N; i++)
        data[i] = i * 7919 % 1201 - 600;

    int truncated = 0;
#pragma tornado parallel
    for (int i = 0; i < N; i++)
        truncated += data[i] * 0.3;

    int alternating = 0;
#pragma tornado parallel
    for (int i = 0; i < N; i++)
        alternating = data[i] - alternating;

    signed char narrowed = 0;
#pragma tornado parallel
    for (int i = 0; i < N; i++)
        if (data[i] > narrowed)
            narrowed = data[i];

    int capped = 0;
#pragma tornado parallel
    for (int i = 0; i < N; i++)
        if (capped < 700)
            capped += data[i];

    int since_reset = 0;
#pragma tornado parallel
    for (int i = 0; i < N; i++)
        since_reset = data[i] > 590 ? 0 : since_reset + 1;

    unsigned mixed = 1;
#pragma tornado parallel
    for (int i = 0; i < N; i++)
        if (i % 3)
            mixed += data[i];
        else
            mixed ^= data[i];

    int bins[4] = {0}, seen = 0;
#pragma tornado parallel
    for (int i = 0; i < N; i++)
        seen += bins[data[i] & 3]++ * (i % 5);

    printf("%d %d %d %d\n", truncated, alternating, narrowed, capped);
    printf("%d %u %d\n", since_reset, mixed, seen);
    return 0;
}
