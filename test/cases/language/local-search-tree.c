// A search tree that is built in a local array, through a pointer to the link, runs on the device.
#include <stddef.h>
#include <stdio.h>
struct N {
  int v;
  struct N *l, *r;
};
int main(void) {
  static int o[60];
#pragma tornado parallel
  for (int i = 0; i < 60; i++) {
    struct N pool[12], *root = NULL;
    for (int k = 0; k < 12; k++) {
      pool[k] = (struct N){(k * i * 7 + k) % 23, 0, 0};
      struct N **p = &root;
      while (*p)
        p = pool[k].v < (*p)->v ? &(*p)->l : &(*p)->r;
      *p = &pool[k];
    }
    int d = 0;
    for (struct N *p = root; p; p = p->r)
      d++;
    o[i] = d;
  }
  for (int i = 0; i < 60; i++)
    printf("%d\n", o[i]);
}
