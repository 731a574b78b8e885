#include <stdio.h>
#include <stdlib.h>

int main(void) {
  void *volatile block = malloc(1000);
  free(block);
  puts("plain");
  return 0;
}
