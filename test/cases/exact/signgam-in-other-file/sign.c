#include <math.h>

int last_sign(void) { return signgam; }
