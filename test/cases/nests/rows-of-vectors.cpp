// The inner loop over each of a few vectors is spread.
// min-work-items: 500
#include <stdio.h>
#include <vector>
int main() {
  std::vector<std::vector<int>> u(6, std::vector<int>(10000, 1));
#pragma tornado parallel
  for (int p = 0; p < 6; p++)
    for (size_t i = 0; i < u[p].size(); i++) u[p][i] += i + p;
  printf("%d\n", u[5][9999]);
}
