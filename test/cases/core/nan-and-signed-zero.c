// Comparisons, extremes and sums treat NaN, infinity and the sign of zero as the host does.
// min-device-runs: 6
#include <math.h>
#include <stdio.h>

enum { N = 515 };

static void show(const char *name, double x) {
    printf("%s %s%g\n", name, isnan(x) ? "" : signbit(x) ? "-" : "+", fabs(x));
}

static void summarise(const double *x, double start) {
    double skipping = start, library = start, sum = -0.0;
    int at = -1, unordered = 0, negative = 0;
#pragma tornado parallel
    for (int i = 0; i < N; i++) {
        if (x[i] > skipping) {
            skipping = x[i];
            at = i;
        }
        library = fmax(library, fabs(x[i]));
        sum += x[i];
        unordered += !(x[i] < 1) && !(x[i] >= 1);
        negative += signbit(x[i]) && !isnan(x[i]);
    }
    show("greatest", skipping);
    show("fmax", library);
    show("sum", sum);
    printf("at %d, %d unordered, %d negative\n", at, unordered, negative);
}

int main(void) {
    double x[N];
    for (int i = 0; i < N; i++)
        x[i] = -0.0;
    summarise(x, -1);
    x[300] = 0.0;
    summarise(x, -1);
    x[0] = x[77] = x[N - 1] = NAN;
    x[200] = 5;
    summarise(x, -1);
    summarise(x, NAN);
    for (int i = 0; i < N; i++)
        x[i] = -INFINITY;
    summarise(x, -INFINITY);
    x[9] = INFINITY;
    summarise(x, 0);
    return 0;
}
