// Each work-item of a grid runs once, and gets its own ids and its own copy of the parameters.
// RUN: %{scratch} && tornado-cc -std=c99 -O2 -Wall -Wextra -Werror --tornado-strict %s -o program
// RUN: %S/Inputs/everywhere ./program
// RUN: env TORNADO_HOST_CC=clang-19 tornado-cc -O2 --tornado-strict %s -o with-clang
// RUN: %{offloads} ./with-clang && env TORNADO_DEVICE=host ./with-clang
// RUN: tornado translate %s -o translated.c && export PKG_CONFIG_PATH=%{build}/lib/pkgconfig
// RUN: cc -Wall -Wextra -Wshadow -Werror translated.c $(pkg-config --cflags --libs tornado)
// RUN: %{offloads} ./a.out && env TORNADO_DEVICE=host ./a.out
#include <tornado/kernel.h>

#include "../Inputs/expect.h"

enum { WIDTH = 12, HEIGHT = 6, DEPTH = 4, ITEMS = WIDTH * HEIGHT * DEPTH, ASKED = 4 };

typedef struct {
  int global, local, group, items, size, groups;
} Answers;

typedef struct {
  int first, step;
} Progression;

enum Sign { PLUS = 1, MINUS = -1 };

static size_t rank(void) {
  return (tornado_global_id(2) * tornado_global_size(1) + tornado_global_id(1)) *
             tornado_global_size(0) +
         tornado_global_id(0);
}

#pragma tornado kernel
static void ask(Answers answers[][ASKED], unsigned dimensions) {
  for (unsigned along = 0; along < dimensions; along++) {
    const Answers own = {tornado_global_id(along),  tornado_local_id(along),
                         tornado_group_id(along),   tornado_global_size(along),
                         tornado_local_size(along), tornado_group_count(along)};
    answers[rank()][along] = own;
  }
}

#pragma tornado kernel
static void count(int *values, Progression progression, enum Sign sign, int n) {
  const int at = tornado_global_id(0);
  if (at >= n)
    return;
  values += at;
  progression.first += at * progression.step;
  *values = sign * progression.first;
}

// A kernel that another calls is an ordinary function.
#pragma tornado kernel
static void count_and_double(int rows, int columns, int values[rows][columns]) {
  const Progression odd = {1, 2};
  count(&values[0][0], odd, PLUS, rows * columns);
  values[tornado_global_id(0) / columns][tornado_global_id(0) % columns] *= 2;
}

int main(void) {
  static Answers answers[ITEMS][ASKED];
  const int grid[ASKED] = {WIDTH, HEIGHT, DEPTH, 1}, group[ASKED] = {3, 2, 2, 1};
  TORNADO_LAUNCH(tornado_3d(WIDTH, HEIGHT, DEPTH), tornado_3d(3, 2, 2), ask(answers, ASKED));
  for (int item = 0; item < ITEMS; item++)
    for (int along = 0, rest = item; along < ASKED; rest /= grid[along++]) {
      const Answers got = answers[item][along];
      const int id = rest % grid[along];
      EXPECT(got.global == id && got.local == id % group[along] && got.group == id / group[along]);
      EXPECT(got.items == grid[along] && got.size == group[along]);
      EXPECT(got.groups == grid[along] / group[along]);
    }

  int *values = calloc(101, sizeof *values);
  const Progression progression = {5, 3};
  TORNADO_LAUNCH(tornado_1d(tornado_round_up(100, 32)), tornado_1d(32),
                 count(values, progression, MINUS, 100));
  TORNADO_LAUNCH(tornado_1d(0), tornado_1d(32), count(values, progression, PLUS, 100));
  for (int at = 0; at <= 100; at++)
    EXPECT(values[at] == (at < 100 ? -5 - 3 * at : 0));

  TORNADO_LAUNCH(tornado_1d(60), tornado_1d(20), count_and_double(6, 10, (void *)values));
  for (int at = 0; at < 60; at++)
    EXPECT(values[at] == 2 + 4 * at);
  free(values);
  return 0;
}
