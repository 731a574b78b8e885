// A kernel calls the function that its loop was handed.
#include <stdio.h>

static float soften(float x) { return x / (1 + x * x); }

static void apply(float *values, int count, float (*rule)(float)) {
#pragma tornado parallel
    for (int i = 0; i < count; i++)
        values[i] = rule(values[i]);
}

static float signal[5000];

int main(void) {
    for (int i = 0; i < 5000; i++)
        signal[i] = (i % 41 - 11) * 0.25f;
    apply(signal, 5000, soften);
    double total = 0;
    for (int i = 0; i < 5000; i++)
        total += signal[i];
    printf("%.4f\n", total);
    return 0;
}
