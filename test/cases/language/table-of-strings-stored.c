// An iteration may store a pointer from a static table of strings on the device.
#include <stdio.h>
static const char *const names[] = {"low", "middle", "high"};
int main(void) {
  const char *a[20];
#pragma tornado parallel
  for (int i = 0; i < 20; i++) a[i] = names[i % 3];
  for (int i = 0; i < 20; i++) printf("%s %d\n", a[i], a[i] == names[1]);
}
