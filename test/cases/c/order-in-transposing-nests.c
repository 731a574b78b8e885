// A nest that reads down columns still leaves the last writer's value, and the first of equal ones.
#include <stdio.h>

enum { ROWS = 301, COLUMNS = 613 };

static float a[ROWS * COLUMNS], b[ROWS * COLUMNS];

static void print(int value) {
    double sum = 0;
    for (int i = 0; i < ROWS * COLUMNS; i++)
        sum += b[i] * (i % 17 + 1);
    printf("%d %.0f\n", value, sum);
}

int main(void) {
    for (int i = 0; i < ROWS * COLUMNS; i++)
        a[i] = i * 29L % 83 - 40;

    int latest = -1;
#pragma tornado parallel
    for (int j = 0; j < COLUMNS; j++)
        for (int i = 0; i < ROWS; i++)
            if (a[i * COLUMNS + j] > 38 && i + 2 * j < 250) {
                b[j * ROWS + i] = 1;
                latest = j * ROWS + i;
            }
    print(latest);

    int first = -1;
    float largest = -99;
#pragma tornado parallel
    for (int j = 0; j < COLUMNS; j++)
        for (int i = 0; i < ROWS; i++)
            if (i + 2 * j > 100) {
                b[j * ROWS + i] = 2;
                if (a[i * COLUMNS + j] > largest) {
                    largest = a[i * COLUMNS + j];
                    first = j * ROWS + i;
                }
            }
    print(first);

    int places[2] = {-1, -1};
#pragma tornado parallel
    for (int j = 0; j < COLUMNS; j++)
#pragma tornado parallel
        for (int i = 0; i < ROWS; i++)
            if (a[i * COLUMNS + j] > 38 && i + 2 * j < 250) {
                places[0] = j * ROWS + i;
                places[1] = i;
                b[j * ROWS + i] = places[i % 2] % 8;
            }
    print(places[0] + places[1]);
    return 0;
}
