// A recursive walk resumes in the row of its own level, of a tree in vector<vector<int>>.
#include <cstdio>
#include <vector>

static long weigh(const std::vector<std::vector<int>> &children, int node, int depth) {
  long weight = node * depth;
  for (int child : children[node])
    weight = weight * 3 % 1000003 + weigh(children, child, depth + 1);
  return weight;
}

int main() {
  const int n = 300;
  std::vector<std::vector<int>> children(n);
  for (int i = 1; i < n; i++)
    children[i < 220 ? (i - 1) / 3 : i - 1].push_back(i);
  std::vector<long> weights(n);
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    weights[i] = weigh(children, i, 1);
  for (long weight : weights)
    std::printf("%ld\n", weight);
}
