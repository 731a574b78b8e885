// More scalars than fit the 1 KiB that OpenCL promises for a kernel's arguments, and 40 arrays.
#include <stdio.h>

enum { N = 301 };

#define TEN(m, p) m(p##0) m(p##1) m(p##2) m(p##3) m(p##4) m(p##5) m(p##6) m(p##7) m(p##8) m(p##9)
#define FORTY(m, p) TEN(m, p##0) TEN(m, p##1) TEN(m, p##2) TEN(m, p##3)
#define RATES(m) FORTY(m, 1) FORTY(m, 2) FORTY(m, 3) FORTY(m, 4)

#define DECLARE_RATE(k) long rate##k = k * argc + 3;
#define APPLY_RATE(k) mixed = (mixed ^ mixed >> 9) + rate##k;
#define DECLARE_SPECIES(k) int species##k[N]; for (int i = 0; i < N; i++) species##k[i] = i * k % 97;
#define UPDATE_SPECIES(k) species##k[i] += mixed % k;
#define HASH_SPECIES(k) hash = hash * 31 + species##k[i];

int main(int argc, char **argv) {
    RATES(DECLARE_RATE)
    FORTY(DECLARE_SPECIES, 1)

#pragma tornado parallel
    for (int i = 0; i < N; i++) {
        long mixed = i;
        RATES(APPLY_RATE)
        FORTY(UPDATE_SPECIES, 1)
    }

    unsigned long hash = 0;
    for (int i = 0; i < N; i++) {
        FORTY(HASH_SPECIES, 1)
    }
    printf("hash %lx\n", hash);
    return 0;
}
