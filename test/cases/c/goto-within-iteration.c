// Jumps that stay inside an iteration: out of a nest, back to retry, and into the middle of a loop.
// min-device-runs: 2
#include <stdio.h>

enum { N = 601 };

static int count_words(unsigned bits) {
    int words = 0;
    if (bits & 1)
        goto in_word;
in_gap:
    if (!bits)
        return words;
    bits >>= 1;
    if (!(bits & 1))
        goto in_gap;
in_word:
    bits >>= 1;
    if (bits & 1)
        goto in_word;
    words++;
    goto in_gap;
}

int main(void) {
    int squares[N], draws[N];
#pragma tornado parallel
    for (int i = 0; i < N; i++) {
        int a, b;
        for (a = 0; a * a <= i; a++)
            for (b = 0; b <= a; b++)
                if (a * a + b * b == i)
                    goto found;
        squares[i] = -1;
        continue;
    found:
        squares[i] = 100 * a + b;
    }

#pragma tornado parallel
    for (int i = 0; i < N; i++) {
        unsigned state = i;
    retry:
        state = state * 1664525 + 1013904223;
        if (state >> 29 != 0)
            goto retry;
        draws[i] = count_words(state);
    }

    long a = 0, b = 0;
    for (int i = 0; i < N; i++) {
        a += (long)squares[i] * (i + 1);
        b += (long)draws[i] * (i + 1);
    }
    printf("squares %ld draws %ld\n", a, b);
    return 0;
}
