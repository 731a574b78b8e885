// A helper accumulates into the fields of a struct: a local one, and one behind a pointer.
// min-device-runs: 2
#include <math.h>
#include <stdio.h>

enum { N = 4001 };

struct statistics {
    const char *label;
    long count;
    double sum;
    struct { float low, high; } range;
    unsigned short seen;
};

static void observe(struct statistics *s, float x) {
    s->count++;
    s->sum += x;
    s->range.low = fminf(s->range.low, x);
    s->range.high = fmaxf(s->range.high, x);
    s->seen |= 1 << (int)fabsf(x) % 11;
}

static void observe_positive(struct statistics *s, const float *x, int n) {
#pragma tornado parallel
    for (int i = 0; i < n; i++)
        if (x[i] > 0)
            observe(s, x[i]);
}

static void show(struct statistics s) {
    printf("%s: %ld values, sum %.2f, from %.2f to %.2f, seen %x\n", s.label, s.count, s.sum,
           s.range.low, s.range.high, s.seen);
}

int main(void) {
    static float x[N];
    for (int i = 0; i < N; i++)
        x[i] = (i * 37 % 1009 - 400) * 0.25f;

    struct statistics all = {"all", 2, 10, {INFINITY, -INFINITY}, 0x8000}, positive = all;
#pragma tornado parallel
    for (int i = 0; i < N; i++)
        observe(&all, x[i]);
    positive.label = "positive";
    observe_positive(&positive, x, N);
    show(all);
    show(positive);
    return 0;
}
