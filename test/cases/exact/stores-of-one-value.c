// Stores of one value run in any order only if those that meet cover the same bytes.
// expect: mixed
// fallback: dependence, unproved
// tornado-flags: --tornado-auto
// env: TORNADO_SET=scheme=fine
#include <stdio.h>
#include <string.h>

enum { N = 100000 };
static unsigned char bytes[4 * N + 8];
static int targets[N], flags[N];

static void print(void) {
  unsigned long sum = 0;
  for (volatile int i = 0; i < (int)sizeof bytes; i++)
    sum = sum * 31 + bytes[i];
  printf("%lu\n", sum);
}

int main(int argc, char **argv) {
  const unsigned word = 0x04030200 + argc;
  for (int i = 0; i < N; i++)
    targets[i] = i * 7 % 1001;
  for (int i = 0; i < N; i++)
    flags[targets[i]] = argc;
  printf("%d %d\n", flags[7], flags[8]);
  for (int i = 0; i < N; i++)
    memcpy(bytes + targets[i] / 7, &word, 4);
  print();
  for (int i = 0; i < N; i++) {
    memcpy(bytes + 4 * i, &word, 4);
    memcpy(bytes + 4 * i + 6, &word, 4);
  }
  print();
  for (int i = 0; i < N / 100; i++)
    for (int j = 0; j < 100; j++)
      memcpy(bytes + 400 * i + 3 * j, &word, 4);
  print();
  return 0;
}
