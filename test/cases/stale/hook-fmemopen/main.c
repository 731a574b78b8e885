// A stream that another file has opened with fmemopen reads what a loop wrote.
#include <stdio.h>
FILE *open_text(char *text, size_t size);
static char text[4096];
int main(void) {
  FILE *in = open_text(text, sizeof text);
#pragma tornado parallel
  for (int i = 0; i < 4096; i++) text[i] = 'a' + i % 26;
  printf("%d\n", fgetc(in));
  return fclose(in);
}
