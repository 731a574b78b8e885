// The functions and macros of <ctype.h> give the host's answers on the device, for every byte.
#include <ctype.h>
#include <stdio.h>

int main(void) {
  static int out[257][4];
#pragma tornado parallel
  for (int i = 0; i < 257; i++) {
    const int c = i - 1;
    out[i][0] = toupper(c) * 1000 + tolower((char)c);
    out[i][1] = !!isalpha(c) + 2 * !!isspace(c) + 4 * !!isdigit(c);
    out[i][2] = (isblank)(c) + (iscntrl)(c) + (ispunct)(c) + (isalnum)(c) + (isupper)(c) + (islower)(c);
    out[i][3] = (isalpha)(c) + (isxdigit)(c) + (isspace)(c) + (isprint)(c) + (isgraph)(c) + !!(isdigit)(c);
  }
  for (int i = 0; i < 257; i++)
    printf("%d %d %d %d\n", out[i][0], out[i][1], out[i][2], out[i][3]);
}
