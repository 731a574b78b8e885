#include <vector>

struct Table {
  std::vector<int> weights;
  explicit Table(int size);
};

struct Summary {
  int first;
  long total = 0;
  Summary(const Table &table, const int *cells, int size);
};
