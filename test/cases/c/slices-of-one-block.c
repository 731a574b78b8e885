// One allocation is carved into arrays of several types, and two of them swap roles at each step.
// min-device-runs: 5
#include <stdio.h>
#include <stdlib.h>

enum { N = 1001 };

static void relax(double *next, const double *now, const float *source, unsigned char *hot) {
#pragma tornado parallel
    for (int i = 1; i < N - 1; i++) {
        next[i] = (now[i - 1] + 2 * now[i] + now[i + 1]) / 4 + source[i];
        hot[i] += next[i] > 9;
    }
}

int main(void) {
    char *arena = calloc(N, 2 * sizeof(double) + sizeof(float) + 1);
    double *now = (double *)arena, *next = now + N;
    float *source = (float *)(next + N);
    unsigned char *hot = (unsigned char *)(source + N);
    for (int i = 0; i < N; i++) {
        now[i] = i % 17;
        next[i] = -1;
        source[i] = i % 4 * 0.25f;
    }

    for (int step = 0; step < 5; step++) {
        relax(next, now, source, hot);
        double *spare = now;
        now = next;
        next = spare;
    }

    long heat = 0, count = 0;
    for (int i = 0; i < N; i++) {
        heat += (long)(now[i] * 1024) * (i + 1);
        count += hot[i] * (i + 1);
    }
    printf("heat %ld hot %ld edges %.1f %.1f\n", heat, count, now[0], next[N - 1]);
    free(arena);
    return 0;
}
