#include "others.h"

extern "C" int unordered(int value);

static int next(int &state) { return state = state * 5 + 1; }
static int difference(int first, int second) { return first - second; }
static int instances;

Ordered::Ordered(int start) { value = difference(next(start), next(start)); }

Counted::Counted() {
#pragma omp critical
  number = ++instances;
}

int through_helper(int value) { return unordered(value); }
int plain(int value) { return value / 2; }
