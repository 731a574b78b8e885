// The kernel takes `char` as unsigned under any spelling of the flag.
// flags: --unsigned-char
#include <stdio.h>
static char text[10000];
int main(void) {
  long sum = 0;
  for (int i = 0; i < 10000; i++) text[i] = (char)i;
#pragma tornado parallel
  for (int i = 0; i < 10000; i++) sum += text[i];
  printf("%ld\n", sum);
}
