// The functions that copy, join and span strings run on the device, and write what the host's write.
#define _GNU_SOURCE
#include <stdio.h>
#include <string.h>

enum { N = 20, ROOM = 32 };

int main(void) {
  static char in[N][ROOM], joined[N][ROOM], padded[N][8];
  static int key[N], mark[N];
  for (int i = 0; i < N; i++)
    sprintf(in[i], "%*s%d%s", i % 3, "", i * i * i, i % 4 ? "=x;" : "");
  memset(padded, '#', sizeof padded);
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    char word[ROOM];
    strcpy(stpcpy(word, in[i] + strspn(in[i], " ")), "+");
    strcat(word, in[N - 1 - i]);
    strcpy(joined[i], word);
    strncpy(padded[i], in[i], 6);
    key[i] = strcspn(word, "=+");
    const char *found = strpbrk(in[i], ";=");
    mark[i] = found ? found - in[i] : -1;
  }
  for (int i = 0; i < N; i++) {
    printf("%s %d %d", joined[i], key[i], mark[i]);
    for (int k = 0; k < 8; k++)
      printf(" %d", padded[i][k]);
    printf("\n");
  }
}
