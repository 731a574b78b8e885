#include "model.h"

void advance(unsigned *cells, int n, unsigned seed) {
#pragma tornado parallel
    for (int i = 0; i < n; i++)
        cells[i] = 3 * cells[i] + seed + i;
}
