#include <stdio.h>

void log_step(int step, const unsigned *samples) { printf("%d: %u\n", step, samples[step]); }
