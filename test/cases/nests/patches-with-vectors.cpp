// Sibling loops in member functions of a few patches, each with its own vectors, are spread.
// min-work-items: 500
#include <stdio.h>
#include <vector>
struct Patch {
  int n = 3000;
  std::vector<int> u = std::vector<int>(n, 1), f = u;
  void flux() { for (int i = 0; i < n - 1; i++) f[i] = u[i + 1] * i - u[i]; }
  void update() { for (int i = 1; i < n - 1; i++) u[i] += f[i] - f[i - 1]; }
};
int main() {
  std::vector<Patch> patches(3);
#pragma tornado parallel
  for (auto &p : patches) { p.flux(); p.update(); }
  printf("%d\n", patches[2].u[777]);
}
