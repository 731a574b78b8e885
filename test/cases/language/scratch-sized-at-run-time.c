// Each iteration declares a scratch array whose length is an argument, the same for all iterations.
#include <stdio.h>
#include <stdlib.h>

static void evaluate(int points, int degree, const double *control, double *curve) {
#pragma tornado parallel
    for (int p = 0; p < points; p++) {
        double t = (double)p / points, work[degree + 1];
        for (int k = 0; k <= degree; k++)
            work[k] = control[k];
        for (int level = degree; level > 0; level--)
            for (int k = 0; k < level; k++)
                work[k] = (1 - t) * work[k] + t * work[k + 1];
        curve[p] = work[0];
    }
}

int main(int argc, char **argv) {
    (void)argv;
    const double control[] = {1, 4, -2, 8, 3, 0, 5, 9};
    double *curve = malloc(3000 * sizeof *curve);
    evaluate(3000, 5 + argc, control, curve);
    printf("%.8f %.8f %.8f\n", curve[1], curve[1500], curve[2999]);
    free(curve);
    return 0;
}
