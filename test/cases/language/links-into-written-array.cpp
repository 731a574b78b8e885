// The leaves of a tree point into the array that the loop updates, and see its current contents.
#include <cstdio>
#include <vector>

struct Body {
  double place, pull;
};

struct Cell {
  const Cell *next;
  const Body *body;
};

int main() {
  const int n = 300;
  std::vector<Body> bodies(n);
  const Cell *first = nullptr;
  for (int i = 0; i < n; i++) {
    bodies[i] = {0.5 * i, 0};
    if (i % 3 == 0)
      first = new Cell{first, &bodies[i]};
  }
  for (int step = 0; step < 3; step++) {
#pragma tornado parallel
    for (int i = 0; i < n; i++) {
      double pull = 0;
      for (const Cell *cell = first; cell; cell = cell->next)
        pull += cell->body->place - bodies[i].place;
      bodies[i].pull = pull;
    }
#pragma tornado parallel
    for (int i = 0; i < n; i++)
      bodies[i].place += bodies[i].pull / 1024 + step;
  }
  std::printf("%.6f %.6f\n", bodies[1].place, bodies[n - 1].pull);
  while (first) {
    const Cell *next = first->next;
    delete first;
    first = next;
  }
}
