/* Guards fit between the declarations of strict C89, whose initialisers read current values. */
/* flags: -std=c89 -pedantic-errors -Wall -Wextra -Werror -Wno-unknown-pragmas */
/* min-device-runs: 40 */
/* max-bytes-to-device: 86016 */
/* max-bytes-to-host: 86016 */

/* The array moves once, apart from single elements: 65536 bytes each way, times 1.25, plus 4096. */
#include <stdio.h>

#define N 16384

static unsigned cells[N];

static unsigned advance(unsigned seed) {
    int i;
#pragma tornado parallel
    for (i = 0; i < N; i++)
        cells[i] = 3 * cells[i] + seed + i;
    return cells[1];
}

int main(void) {
    register int i;
    unsigned hash = 0;
    for (i = 0; i < 20; i++) {
        unsigned first = advance(i);
        unsigned second = cells[2], third = advance(second);
        unsigned pair[2];
        pair[0] = cells[3];
        pair[1] = first + third;
        cells[i] = pair[0] ^ pair[1];
    }
    for (i = 0; i < N; i++)
        hash = hash * 31 + cells[i];
    printf("%u\n", hash);
    return 0;
}
