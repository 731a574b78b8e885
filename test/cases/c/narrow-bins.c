// Shared bins of one and two bytes, of floats' extremes, and in fields beside ones that stay put.
#include <stdio.h>

enum { N = 9001, BINS = 7 };

struct bin {
    char tag;
    unsigned char count;
    short balance;
    float lowest;
    double highest;
    unsigned long long members;
};

int main(void) {
    struct bin bins[BINS];
    for (int b = 0; b < BINS; b++)
        bins[b] = (struct bin){'a' + b, 250, -3, 0.5f, -1e9, 0};

#pragma tornado parallel
    for (int i = 0; i < N; i++) {
        struct bin *bin = &bins[i * i % BINS];
        float x = i * 31 % 1013 - 700;
        bin->count++;
        bin->balance -= i % 5;
        if (x < bin->lowest)
            bin->lowest = x;
        bin->highest = x - 400 > bin->highest ? x - 400 : bin->highest;
        bin->members |= 1ULL << i % 63;
    }

    for (int b = 0; b < BINS; b++)
        printf("%c %d %d %.1f %.1f %llx\n", bins[b].tag, bins[b].count, bins[b].balance, bins[b].lowest,
               bins[b].highest, bins[b].members);
    return 0;
}
