static int next(int *state) { return *state = *state * 5 + 1; }
static int difference(int first, int second) { return first - second; }
static int helper(int value) { return difference(next(&value), next(&value)); }

int unordered(int value) { return helper(value); }
