// Scratch arrays and a struct from outside hold the last iteration's values afterwards.
#include <stdio.h>
#include <string.h>

enum { N = 301 };

int main(void) {
    int digits[3], out[N];
    struct { int low, high, untouched; } pair = {0, 0, 42};
    char text[8] = "abcdefg";
    int k = -1;
#pragma tornado parallel
    for (int i = 0; i < N; i++) {
        int rest = i * 3 + 17;
        for (k = 0; k < 3; k++, rest /= 10)
            digits[k] = rest % 10;
        pair.low = digits[0];
        pair.high = digits[1 + i % 2];
        memset(text, '0' + pair.low, 4);
        out[i] = pair.low * pair.high + text[i % 4] + pair.untouched;
    }

    long sum = 0;
    for (int i = 0; i < N; i++)
        sum += out[i] * (i + 1);
    printf("%ld: %d%d%d, %d %d %d, %s, %d\n", sum, digits[2], digits[1], digits[0], pair.low, pair.high,
           pair.untouched, text, k);
    return 0;
}
