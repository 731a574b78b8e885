#include <cstdio>

void note(long size) { std::printf("%ld\n", size); }
void save(const int *values, int count) { std::printf("%d\n", values[count - 1]); }
