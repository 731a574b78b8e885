// A list that an iteration builds with malloc, and frees, runs on the device.
#include <stdio.h>
#include <stdlib.h>
struct N {
  int v;
  struct N *next;
};
int main(void) {
  static int o[60];
#pragma tornado parallel
  for (int i = 0; i < 60; i++) {
    struct N *h = NULL;
    for (int k = 0; k < i % 5; k++) {
      struct N *x = malloc(sizeof *x);
      x->v = k;
      x->next = h;
      h = x;
    }
    int s = 0;
    while (h) {
      struct N *t = h->next;
      s = s * 3 + h->v;
      free(h);
      h = t;
    }
    o[i] = s;
  }
  for (int i = 0; i < 60; i++)
    printf("%d\n", o[i]);
}
