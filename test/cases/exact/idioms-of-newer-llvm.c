// Newer versions of LLVM have instructions, flags and intrinsics of their own for these idioms, and each keeps its meaning.
#define _GNU_SOURCE
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { N = 67 };

struct pair { float x, y; };

static struct pair swapped(struct pair p) { return (struct pair){p.y, p.x}; }

int main(void) {
    static int a[N], b[N], out[N][8];
    static unsigned char bytes[N][8], copied[N][8];
    static double x[N], reals[N][4];
    static struct pair pairs[N];
    for (int i = 0; i < N; i++) {
        a[i] = (i * 37 % 11 - 5) * 400000000;
        b[i] = (i * 13 % 7 - 3) * 400000000;
        x[i] = i == 3 ? -INFINITY : i == 4 ? -2 : (i - 30) * 0.375;
        pairs[i] = (struct pair){i, -i};
        memset(bytes[i], 3 * i, 5);
    }
    int *end = a + N;
#pragma tornado parallel
    for (int i = 0; i < N; i++) {
        unsigned u = a[i], v = b[i];
        out[i][0] = (a[i] > b[i]) - (a[i] < b[i]);
        out[i][1] = u < v ? -1 : u != v;
        out[i][2] = (bool)(u >> 10 & 1) ? 5 : 6;
        out[i][3] = (a[i] | -128) < (b[i] >> 9 | -128);
        out[i][4] = end - (a + i);
        out[i][5] = (u >> 31) != 0 ? (signed char)(u >> 24) : 1;
        out[i][6] = u > v ? u - v : 0;
        out[i][7] = (unsigned long long)u * v >> 32;
        memcpy(copied[i], bytes[i], 8);
        pairs[i] = swapped(pairs[i]);
        reals[i][0] = modf(x[i], &reals[i][1]);
        sincos(i * 0.25, &reals[i][2], &reals[i][3]);
    }
    for (int i = 0; i < N; i++) {
        for (int k = 0; k < 8; k++)
            printf("%d %d ", out[i][k], copied[i][k]);
        printf("%g %g %g %g %.9f %.9f\n", pairs[i].x, pairs[i].y, reals[i][0], reals[i][1], reals[i][2], reals[i][3]);
    }
    return 0;
}
