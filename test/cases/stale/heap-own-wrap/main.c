// With the program's own --wrap=malloc, freeing one block leaves the next one's results alone.
// flags: -Wl,--wrap=malloc,--wrap=free
#include <stdio.h>
#include <stdlib.h>
enum { N = 4000 };
int main(void) {
  int *work = malloc(N * sizeof *work), *result = malloc(N * sizeof *result);
  for (int i = 0; i < N; i++) work[i] = i, result[i] = -i;
#pragma tornado parallel
  for (int i = 0; i < N; i++) result[i] = 2 * work[i] + 1;
  free(work);
  printf("%d %d\n", result[1], result[N - 1]);
  free(result);
}
