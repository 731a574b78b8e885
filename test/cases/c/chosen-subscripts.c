// A subscript that an inner loop has chosen reaches just the elements that it could have chosen: the
// first value, those of any step, and that after the last. Each array is no longer than that needs.
// expect: device
// min-device-runs: 10
#include <stdio.h>
#include <stdlib.h>

enum { ITEMS = 300, WIDTH = 1100 };

static int *numbers(int count) {
  int *made = malloc(sizeof *made * (count + 1));
  for (int i = 0; i < count; i++)
    made[i] = i * 7919 % 1009;
  return made;
}

static void show(const char *name, const int *values, int count) {
  unsigned digest = 0;
  for (int i = 0; i < count; i++)
    digest = digest * 31 + values[i];
  printf("%s %u\n", name, digest);
}

static void choose(int count) {
  int *keys = numbers(count), *labels = numbers(count + 1), *votes = numbers(count + 1),
      *cells = numbers(ITEMS * WIDTH), *out = numbers(ITEMS);

#pragma tornado parallel
  for (int i = 0; i < ITEMS; i++) {
    int best = -1, least = 40;
    for (int j = count; j--;)
      if (abs(keys[j] - 3 * i) < least)
        least = abs(keys[j] - 3 * i), best = j;
    out[i] = labels[best + 1];
  }
  show("nearest", out, ITEMS);

#pragma tornado parallel
  for (int i = 0; i < ITEMS; i++) {
    int j = 0;
    while (j < count && keys[j] != 5 * i)
      j++;
    votes[j] += i;
  }
  show("first", votes, count + 1);

  // The choice of an earlier step of the middle loop lasts.
#pragma tornado parallel
  for (int i = 0; i < ITEMS; i++) {
    int place = i * WIDTH, sum = 0;
    for (int part = 0; part < 4; part++) {
      for (int j = 0; j < count / 4; j++)
        if (keys[j] == i + part)
          place = i * WIDTH + part * (count / 4) + j;
      sum += cells[place];
    }
    cells[place] = -sum;
  }
  show("lasting", cells, ITEMS * WIDTH);

  // Here each choice is made from the one before it.
#pragma tornado parallel
  for (int i = 0; i < ITEMS; i++) {
    int place = 0;
    for (int j = 0; j < count; j++)
      if (keys[j] > i)
        place++;
    out[i] = labels[place];
  }
  show("counted", out, ITEMS);

#pragma tornado parallel
  for (int i = 0; i < ITEMS; i++) {
    int latest = 0, before = count;
    for (int j = 0; j < (i < count ? i : count); j++)
      if (keys[j] % 5 == 0)
        before = latest, latest = j;
    out[i] = labels[before] - labels[latest];
  }
  show("before", out, ITEMS);
}

int main(void) {
  choose(WIDTH);
  choose(0);
}
