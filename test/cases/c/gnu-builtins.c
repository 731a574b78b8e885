// The usual tools of hashing: overflow tests, bit counts and byte swaps.
#include <stdint.h>
#include <stdio.h>

enum { N = 1001 };

int main(void) {
    static uint64_t out[N];
    int overflows = 0;
#pragma tornado parallel
    for (int i = 0; i < N; i++) {
        uint64_t key = __builtin_bswap64((i + 1) * 0x9e3779b97f4a7c15u);
        uint64_t bucket = (key >> 32) * 1000003 >> 32;
        int product;
        if (__builtin_expect(__builtin_mul_overflow(i * 5000, i, &product), 0))
            overflows++;
        out[i] = bucket + product + __builtin_popcountll(key) + 100 * __builtin_clzll(key | 1) +
                 __builtin_ffs(i) + __builtin_parity(i);
    }

    uint64_t hash = 0;
    for (int i = 0; i < N; i++)
        hash = hash * 31 + out[i];
    printf("%d overflows, hash %llx\n", overflows, (unsigned long long)hash);
    return 0;
}
