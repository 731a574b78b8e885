#include "forall.h"

void relax(std::vector<unsigned> &values) {
    scale(values, 5u);
    values[1] = values.back();
}
