// Pointers and indices that step beside the counter, and are used after the loop.
// min-device-runs: 3
#include <stdio.h>

enum { N = 401 };

int main(void) {
    unsigned char rgb[3 * N + 1], grey[N + 1] = {0};
    for (int i = 0; i <= 3 * N; i++)
        rgb[i] = i * 37;

    const unsigned char *from = rgb;
    unsigned char *to = grey;
#pragma tornado parallel
    for (int i = 0; i < N; i++, from += 3)
        *to++ = (from[0] + 2 * from[1] + from[2]) / 4;
    printf("read %d, wrote %d\n", (int)(from - rgb), (int)(to - grey));

    int low, high;
#pragma tornado parallel
    for (low = 0, high = N - 1; low < N / 2; low++, high--) {
        unsigned char kept = grey[low];
        grey[low] = grey[high];
        grey[high] = kept;
    }
    printf("met at %d and %d\n", low, high);

    unsigned char *last_dark = NULL;
#pragma tornado parallel
    for (unsigned char *p = grey; p != grey + N; p++)
        if (*p < 70)
            last_dark = p;
    printf("last dark pixel %d\n", (int)(last_dark - grey));

    long sum = 0;
    for (int i = 0; i <= N; i++)
        sum += grey[i] * (i + 1);
    printf("%ld\n", sum);
    return 0;
}
