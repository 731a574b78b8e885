// Builds and frees trees of small blocks, to show what tracking heap blocks costs a program.
// SIZE is the number of trees.
#include "harness.h"

#include <stdlib.h>

enum { DEPTH = 12, NODES_PER_TREE = (2 << DEPTH) - 1 };

typedef struct Node {
  struct Node *left, *right;
} Node;

static Node *grow(int depth) {
  // Sizes vary, as they do in real programs.
  Node *node = malloc(sizeof *node + 8 * depth);
  if (!node)
    abort();
  node->left = depth ? grow(depth - 1) : NULL;
  node->right = depth ? grow(depth - 1) : NULL;
  return node;
}

static int count_and_free(Node *node) {
  if (!node)
    return 0;
  const int nodes = 1 + count_and_free(node->left) + count_and_free(node->right);
  free(node);
  return nodes;
}

// A subscript that is data gives Tornado a reason to track heap blocks in this program.
static long gather(int n, const int *values, const int *order) {
  long sum = 0;
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    sum += values[order[i]];
  return sum;
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 500, 1 << 20);
  const int trees = benchmark.size;
  int *nodes = allocate(trees, sizeof *nodes), *order = allocate(trees, sizeof *order);
  while (benchmark_next_call(&benchmark))
    for (int tree = 0; tree < trees; tree++)
      nodes[tree] = count_and_free(grow(DEPTH));

  for (int tree = 0; tree < trees; tree++)
    order[tree] = trees - 1 - tree;
  const long total = gather(trees, nodes, order);
  free(nodes);
  free(order);
  return benchmark_finish(&benchmark, (double)total, total == (long)trees * NODES_PER_TREE);
}
