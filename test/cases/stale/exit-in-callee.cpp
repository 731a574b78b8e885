// Exit handlers and static destructors see current data when a helper of the time loop exits.
#include <cstdio>
#include <cstdlib>

enum { N = 10000 };
static int state[N];

static struct Last {
  ~Last() { std::printf("%d\n", state[N - 1]); }
} last;

static void step(int *field, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    field[i] = (field[i] * 3 + i) % 1009;
}

static void stopAt(int round) {
  if (round == 6)
    std::exit(0);
}

int main() {
  std::atexit([] { std::printf("%d\n", state[7]); });
  for (int round = 0;; round++) {
    step(state, N);
    stopAt(round);
  }
}
