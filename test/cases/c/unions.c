// Unions reinterpret a float's bits, and hold either kind of number in an array of tagged values.
// min-device-runs: 2
#include <stdint.h>
#include <stdio.h>

enum { N = 1003 };

struct value {
    enum { INTEGER, REAL, BYTES } kind;
    union {
        int64_t integer;
        double real;
        unsigned char bytes[8];
    };
};

static int exponent_of(float x) {
    union { float real; uint32_t bits; } view = {x};
    return (int)(view.bits >> 23 & 0xff) - 127;
}

int main(void) {
    static struct value values[N];
    static int exponents[N];
#pragma tornado parallel
    for (int i = 0; i < N; i++) {
        exponents[i] = exponent_of((i + 1) * 0.03125f);
        values[i].kind = i % 3;
        if (i % 3 == INTEGER)
            values[i].integer = (int64_t)i << 33;
        else if (i % 3 == REAL)
            values[i].real = i * 0.25;
        else
            for (int k = 0; k < 8; k++)
                values[i].bytes[k] = i + k;
    }

    // A narrow member's store leaves the rest of the union alone.
#pragma tornado parallel
    for (int i = 0; i < N; i++)
        switch (values[i].kind) {
        case INTEGER: values[i].real = values[i].integer / 8.0; values[i].kind = REAL; break;
        case REAL: values[i].integer = values[i].real * 12; values[i].kind = INTEGER; break;
        case BYTES: values[i].bytes[i % 8] = 0xff; break;
        }

    uint64_t hash = 0;
    for (int i = 0; i < N; i++)
        hash = hash * 31 + values[i].integer + values[i].kind * 7 + exponents[i];
    printf("exponents %d to %d, hash %llx\n", exponents[0], exponents[N - 1], (unsigned long long)hash);
    return 0;
}
