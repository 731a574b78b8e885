// Free memory between the nodes of a list, or in the place of a row, goes to the device with the
// rest. An object that is made there later has its own contents, though no guard saw them written.
// expect: device
// min-device-runs: 24
#include <cstdio>
#include <cstdlib>
#include <cstring>

struct Node {
  Node *next;
  long value;
};

enum { NODES = 2000, ITEMS = 64, SPARE = 8, STEPS = 4 };
static long out[ITEMS], results[STEPS][3];
static void *spare[NODES];
static long *rows[ITEMS];
static int picks[ITEMS];

static void betweenNodes() {
  Node *head = nullptr;
  for (int i = 0; i < NODES; i++) {
    Node *node = static_cast<Node *>(std::malloc(sizeof *node));
    *node = {head, i};
    head = node;
    spare[i] = std::memset(std::malloc(SPARE * sizeof(long)), 1, SPARE * sizeof(long));
  }
  for (int i = 10; i < NODES - 10; i++) std::free(spare[i]);
  for (int step = 0; step < STEPS; step++) {
#pragma tornado parallel
    for (int i = 0; i < ITEMS; i++) {
      long sum = 0;
      for (const Node *node = head; node; node = node->next) sum += node->value * i;
      out[i] = sum;
    }
    const long *made = new long[SPARE]{1, 2, 3, 4, 5, 6, 7, step};
#pragma tornado parallel
    for (int i = 0; i < ITEMS; i++) out[i] = made[i % SPARE];
    for (int i = 0; i < SPARE; i++) results[step][0] += out[i] & 0xffff;
    const long *cleared = static_cast<long *>(std::calloc(SPARE, sizeof(long)));
#pragma tornado parallel
    for (int i = 0; i < ITEMS; i++) out[i] = cleared[i % SPARE];
    for (int i = 0; i < SPARE; i++) results[step][1] += out[i] & 0xffff;
  }
}

// The new row takes the old one's place, so the table stays the same.
static void inPlaceOfRow() {
  for (int i = 0; i < ITEMS; i++) rows[i] = new long[27]{i, i + 1, i + 2};
  for (int turn = 0; turn < 3 * STEPS; turn++) {
    const int step = turn / 3;
    if (turn % 3 == 1) {
      picks[step] = 0;
      delete[] rows[step];
    } else if (turn % 3 == 2) {
      rows[step] = new long[27]{-1, -2, -3 - step};
      picks[step] = 1;
    }
#pragma tornado parallel
    for (int i = 0; i < ITEMS; i++) out[i] = picks[i] ? rows[i][2] : 0;
    results[step][2] = out[step];
  }
}

int main() {
  betweenNodes();
  inPlaceOfRow();
  for (const auto &result : results) std::printf("%ld %ld %ld\n", result[0], result[1], result[2]);
}
