#include "model.h"

void step(unsigned *cells, int n, int number) {
    advance(cells, n, number);
    cells[0] = cells[n - 1];
    advance(cells, n, cells[1]);
}
