// The place of an extreme, with many ties: the first or the last, counting down, and in a grid.
// min-device-runs: 4
#include <math.h>
#include <stdio.h>

enum { ROWS = 61, COLUMNS = 47, N = ROWS * COLUMNS };

int main(void) {
    static double x[N];
    for (int i = 0; i < N; i++)
        x[i] = (i * 29 + 11) % 83 - 45;

    double top = -INFINITY, bottom = INFINITY;
    int last_top = -1, first_bottom = -1;
#pragma tornado parallel
    for (int i = 0; i < N; i++) {
        if (x[i] >= top) {
            top = x[i];
            last_top = i;
        }
        if (bottom > x[i]) {
            first_bottom = i;
            bottom = x[i];
        }
    }
    printf("top %.1f last at %d, bottom %.1f first at %d\n", top, last_top, bottom, first_bottom);

    double size = 0, pivot = 0;
    long at = -1;
#pragma tornado parallel
    for (long i = N - 1; i >= 0; i -= 2)
        if (i % 3 && fabs(x[i]) > size) {
            size = fabs(x[i]);
            pivot = x[i];
            at = i;
        }
    printf("pivot %.1f at %ld\n", pivot, at);

    // The second round starts from a value that elements only tie with.
    double peak = 0;
    for (int round = 0; round < 2; round++) {
        int row = -1, column = -1;
#pragma tornado parallel collapse(2)
        for (int c = 0; c < COLUMNS; c++)
            for (int r = 0; r < ROWS; r++)
                if (x[r * COLUMNS + c] > peak) {
                    peak = x[r * COLUMNS + c];
                    row = r;
                    column = c;
                }
        printf("peak %.1f in row %d, column %d\n", peak, row, column);
    }
    return 0;
}
