// Accumulators that are narrower than their terms wrap round as they do sequentially.
#include <stdbool.h>
#include <stdio.h>

enum { N = 2003 };

int main(void) {
    static int data[N];
    static unsigned char pixels[N];
    static signed char samples[N];
    for (int i = 0; i < N; i++) {
        data[i] = i * 7919 % 1201 - 600;
        pixels[i] = i * 7 % 233;
        samples[i] = i * 11 % 199 - 110;
    }

    unsigned char checksum = 200, parity = 1, brightest = 0;
    unsigned short product = 3;
    signed char lowest = 0;
    bool odd = false, any = false;
#pragma tornado parallel
    for (int i = 0; i < N; i++) {
        checksum += data[i];
        parity ^= data[i];
        product *= (unsigned)data[i] | 1;
        if (pixels[i] > brightest)
            brightest = pixels[i];
        if (samples[i] < lowest)
            lowest = samples[i];
        odd ^= data[i] > 0;
        any |= data[i] == 599;
    }
    printf("%d %d %d %d %d %d %d\n", checksum, parity, product, brightest, lowest, odd, any);
    return 0;
}
