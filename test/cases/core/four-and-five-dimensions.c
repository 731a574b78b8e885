// Nests deeper than a device's three axes: a padded convolution, and a permutation of a tensor.
// min-device-runs: 2
#include <stdio.h>

enum { BATCH = 2, CHANNELS = 3, FILTERS = 5, HEIGHT = 7, WIDTH = 11 };

static int image[BATCH][CHANNELS][HEIGHT][WIDTH], weights[FILTERS][CHANNELS][3];
static int features[BATCH][FILTERS][HEIGHT][WIDTH], products[WIDTH][CHANNELS][BATCH][HEIGHT][FILTERS];

static unsigned long hash(const void *array, size_t bytes) {
    unsigned long result = 0;
    for (size_t i = 0; i < bytes; i++)
        result = result * 31 + ((const unsigned char *)array)[i];
    return result;
}

int main(void) {
    for (int i = 0; i < BATCH * CHANNELS * HEIGHT * WIDTH; i++)
        image[i % BATCH][i % CHANNELS][i % HEIGHT][i % WIDTH] = i % 19 - 9;
    for (int i = 0; i < FILTERS * CHANNELS * 3; i++)
        weights[i / 9][i / 3 % 3][i % 3] = i % 7 - 2;

#pragma tornado parallel collapse(4)
    for (int b = 0; b < BATCH; b++)
        for (int f = 0; f < FILTERS; f++)
            for (int y = 0; y < HEIGHT; y++)
                for (int x = 0; x < WIDTH; x++) {
                    int sum = 0;
                    for (int c = 0; c < CHANNELS; c++)
                        for (int k = -1; k <= 1; k++)
                            if (x + k >= 0 && x + k < WIDTH)
                                sum += image[b][c][y][x + k] * weights[f][c][k + 1];
                    features[b][f][y][x] = sum;
                }

    long total = 0;
#pragma tornado parallel
    for (int b = 0; b < BATCH; b++)
        for (int f = FILTERS - 1; f >= 0; f--)
            for (int c = 0; c < CHANNELS; c++)
                for (int y = 1; y < HEIGHT; y += 2)
                    for (int x = 0; x < WIDTH; x++) {
                        products[x][c][b][y][f] = features[b][f][y][x] * image[b][c][y][x];
                        total += products[x][c][b][y][f];
                    }

    printf("%lx %lx %ld\n", hash(features, sizeof features), hash(products, sizeof products), total);
    return 0;
}
