// Reductions by functions of the program's own, beside a built-in one, and in only some iterations.
// min-device-runs: 3
#include <stdio.h>

enum { N = 3001 };

static unsigned long gcd(unsigned long a, unsigned long b) {
    while (b) {
        unsigned long rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static long times_modulo(long a, long b) { return a * b % 1000000007; }

static void summarise(const unsigned long *periods, int n, unsigned long threshold) {
    unsigned long divisor = 2 * 3 * 5 * 7 * 11 * 13;
    long product = 3, count = 0;
#pragma tornado parallel reduction(gcd: divisor) reduction(times_modulo: product) reduction(+: count)
    for (int i = 0; i < n; i++) {
        divisor = gcd(divisor, periods[i]);
        if (periods[i] > threshold) {
            product = times_modulo(product, periods[i]);
            count++;
        }
    }
    printf("divisor %lu, product %ld of %ld\n", divisor, product, count);
}

int main(void) {
    static unsigned long periods[N];
    for (int i = 0; i < N; i++)
        periods[i] = (i == 2777 ? 21 : 210) * (i % 500 + 1);
    summarise(periods, N, 50000);
    summarise(periods, N, 1000000);
    summarise(periods, 1, 0);
    return 0;
}
