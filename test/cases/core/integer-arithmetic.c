// Signed division, shifts, conversions and wrapping give the host's bits at every width.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 503, KINDS = 10 };

int main(void) {
    static int64_t in[N], out[KINDS][N];
    for (int i = 0; i < N; i++)
        in[i] = (int64_t)((i + 1) * 0x9e3779b97f4a7c15u) >> i % 60;

#pragma tornado parallel
    for (int i = 0; i < N; i++) {
        int64_t wide = in[i];
        int32_t word = (int32_t)wide;
        int8_t byte = (int8_t)wide;
        out[0][i] = wide / (i - 600) + wide % 7;
        out[1][i] = word / 8 + (word >> 3) % 16;
        out[2][i] = (uint32_t)word / (i + 1u);
        out[3][i] = (uint8_t)(byte * 3) + (int16_t)(byte * 700);
        out[4][i] = (uint64_t)wide << i % 64 | (uint64_t)wide >> (64 - i % 64) % 64;
        out[5][i] = (word < 5) + 2 * ((uint32_t)word < 5u) + 4 * (byte == (uint8_t)byte);
        out[6][i] = llabs(wide / 2) + abs(byte);
        out[7][i] = (int64_t)(word / 4.0) + (int)(float)(int16_t)word;
        out[8][i] = (uint64_t)(double)((uint64_t)wide >> 11 << 11);
        out[9][i] = (uint8_t)byte > 200 ? 255 : (uint8_t)byte + 55;
    }

    for (int kind = 0; kind < KINDS; kind++) {
        uint64_t hash = 0;
        for (int i = 0; i < N; i++)
            hash = hash * 31 + out[kind][i];
        printf("%d: %llx\n", kind, (unsigned long long)hash);
    }
    return 0;
}
