// Sorted insertion into a list whose nodes are a local array runs on the device.
#include <stdio.h>
struct N {
  int v;
  struct N *next;
};
int main(void) {
  static int o[60];
#pragma tornado parallel
  for (int i = 0; i < 60; i++) {
    struct N pool[12], head = {0, NULL};
    for (int k = 0; k < 12; k++) {
      pool[k].v = k * i % 13;
      struct N *p = &head;
      while (p->next && p->next->v < pool[k].v)
        p = p->next;
      pool[k].next = p->next;
      p->next = &pool[k];
    }
    int s = 0;
    for (struct N *p = head.next; p; p = p->next)
      s = s * 3 + p->v;
    o[i] = s;
  }
  for (int i = 0; i < 60; i++)
    printf("%d\n", o[i]);
}
