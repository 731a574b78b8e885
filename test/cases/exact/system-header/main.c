// A system header that tests __GNUC__ gives the kernel the host's code.
#include <stdio.h>
#include "vendor.h"
static struct sample samples[4096];
int main(void) {
  struct sample *s = samples;
#pragma tornado parallel
  for (int i = 0; i < 4096; i++) s[i].value = vendor_hash(i);
  printf("%u %u\n", s[7].value, vendor_hash(7));
  return 0;
}
