// A few iterations that each draw from one generator get crews, which look ahead in inner loops. Ties,
// NaN, sums, output, stores and recursion all come out as in the loop's own order.
// flags: -ffp-contract=off
// env: TORNADO_SET=variant=lookahead
// tolerance: 0
#include <assert.h>
#include <math.h>
#include <stdio.h>

enum { CHAINS = 5, DRAWS = 6, POINTS = 45 };
static struct Point {
  double x, y;
  float weight;
} points[POINTS];
static double found[CHAINS][DRAWS];
static int starts[CHAINS + 1] = {0, 0, 3, 35, 36, POINTS};

static double draw(unsigned *state) { return ((*state = *state * 1103515245 + 12345) >> 16) % 8; }

static double distance(const struct Point *point, double x, double y) {
  double square = (point->x - x) * (point->x - x) + (point->y - y) * (point->y - y) - 1;
  if (square < 0)
    return 0;
  return sqrt(square) / 3;
}

static void show(const char *name) {
  printf("%s", name);
  for (int chain = 0; chain < CHAINS; chain++)
    for (int turn = 0; turn < DRAWS; turn++)
      printf(" %.17g", found[chain][turn]);
  printf("\n");
}

static double bounce(double x, double y, int depth, int count, unsigned *state) {
  double nearest = 1e20;
  int hit = 0;
  for (int i = count; i--;) {
    double away = distance(&points[i], x, y);
    if (away != 0 && away < nearest)
      nearest = away, hit = i;
  }
  if (depth == 0)
    return hit;
  return nearest + points[hit].weight * bounce(points[hit].y, draw(state), depth - 1, count, state);
}

// The deepest goes past the levels that lie in private memory.
static void search(int count) {
  long total = 7;
#pragma tornado parallel
  for (int chain = 0; chain < CHAINS; chain++) {
    unsigned state = chain;
    printf("chain %d\n", chain);
    for (int turn = 0; turn < DRAWS; turn++)
      found[chain][turn] += bounce(draw(&state), turn, chain == 1 && !turn ? 70 : 2, count, &state);
    total += state;
  }
  printf("%ld\n", total);
  show("search");
}

// Each step needs the one before, and a branch on that ends what can be worked out ahead.
static void recurrences(void) {
#pragma tornado parallel
  for (int chain = 0; chain < CHAINS; chain++) {
    unsigned state = chain;
    for (int turn = 0; turn < DRAWS; turn++) {
      double x = draw(&state), level = 1;
      char flips = 0;
      for (int i = 0; i < POINTS; i++) {
        assert(points[i].weight < 2);
        double away = distance(&points[i], x, turn);
        if (away > level)
          level = level / 2 + sqrt(away * points[i].weight), flips += 50;
        else if (!isnan(away))
          level -= away;
      }
      for (int i = starts[chain]; i < starts[chain + 1]; i++)
        level = level / 2 + sqrt(x + i) / (i + 1);
      found[chain][turn] = level + flips;
      if (turn)
        found[chain][turn - 1] += found[chain][turn];
    }
  }
  show("recurrences");
}

int main(void) {
  for (int i = 0; i < POINTS; i++)
    points[i] = (struct Point){i % 5, i % 3, (float)(i % 4) / 4};
  points[20].x = NAN;
  search(POINTS);
  search(9);
  search(0);
  recurrences();
}
