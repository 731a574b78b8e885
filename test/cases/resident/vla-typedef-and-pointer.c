// The sizes in variably modified types read what a loop wrote.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
enum { N = 4096 };
static void bump(int *a, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++) a[i] += i + 1;
}
int g[N];
void pointer(void) { bump(g, N); char (*q)[g[5] + 1] = 0; printf("pointer %zu\n", sizeof *q); }
void type(void) { bump(g, N); typedef char row[g[2] + 1]; printf("typedef %zu\n", sizeof(row)); }
void cast(void *p) { bump(g, N); long x = (char *)((char (*)[g[4] + 1])p + 1) - (char *)p; printf("cast %ld\n", x); }
void parameter(int *d, char (*m)[d[3] + 1]) { bump(d + 8, 8); printf("parameter %zu\n", sizeof *m); }
void caller(void) { bump(g, N); parameter(g, 0); }
int main(void) { pointer(); type(); cast(g); caller(); }
