// The host finds a current element at a subscript that another process gives while it waits.
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { N = 10000, ROUNDS = 4 };
static int ask[2], answer[2];

static void step(int *field, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    field[i] = (field[i] * 3 + i) % 1009;
}

static int chosen(const int *field, const int *choice) {
  if (write(ask[1], "?", 1) != 1 || read(answer[0], (char[1]){0}, 1) != 1)
    return -1;
  return field[*choice];
}

int main(void) {
  int *choice = mmap(0, sizeof *choice, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (pipe(ask) || pipe(answer))
    return 1;
  if (!fork()) {
    for (int round = 0; round < ROUNDS && read(ask[0], (char[1]){0}, 1) == 1; round++) {
      *choice += 2000;
      if (write(answer[1], "!", 1) != 1)
        break;
    }
    _exit(0);
  }
  int *field = calloc(N, sizeof *field);
  for (int round = 0; round < ROUNDS; round++) {
    step(field, N);
    printf("%d\n", chosen(field, choice));
  }
}
