// Reductions that are called in the middle of expressions leave a solver's vectors on the device.
// min-device-runs: 120
// max-bytes-to-device: 495616
// max-bytes-to-host: 167936
//
// Three vectors have initial values, and one is the result: 3 * 131072 bytes go up and 131072 come
// back, times 1.25, plus 4096.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 16384 };

static double dot(const double *a, const double *b) {
    double sum = 0;
#pragma tornado parallel
    for (int i = 0; i < N; i++)
        sum += a[i] * b[i];
    return sum;
}

static void combine(double *out, const double *a, double factor, const double *b) {
#pragma tornado parallel
    for (int i = 0; i < N; i++)
        out[i] = a[i] + factor * b[i];
}

static void multiply(double *out, const double *in) {
#pragma tornado parallel
    for (int i = 0; i < N; i++)
        out[i] = 2.1 * in[i] - (i > 0 ? in[i - 1] : 0) - (i < N - 1 ? in[i + 1] : 0);
}

int main(void) {
    double *x = calloc(N, sizeof *x), *r = malloc(N * sizeof *r);
    double *p = malloc(N * sizeof *p), *q = malloc(N * sizeof *q);
    for (int i = 0; i < N; i++)
        p[i] = r[i] = 1 + i % 17;

    double rho = dot(r, r);
    for (int step = 0; step < 20 && sqrt(rho) > 1e-9; step++) {
        multiply(q, p);
        double alpha = rho / dot(p, q), previous = rho;
        combine(x, x, alpha, p);
        combine(r, r, -alpha, q);
        combine(p, r, (rho = dot(r, r)) / previous, p);
        printf("step %d: residual %.8e, %.6f digits\n", step, sqrt(rho), -log10(rho) / 2);
    }

    double sum = 0;
    for (int i = 0; i < N; i++)
        sum += x[i];
    printf("sum %.8e\n", sum);
    free(x);
    free(r);
    free(p);
    free(q);
    return 0;
}
