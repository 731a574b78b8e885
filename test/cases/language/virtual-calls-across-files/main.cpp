// A kernel makes virtual calls, recursive ones too, whose targets are in another file.
// tornado-flags: --tornado-whole-program
#include "shapes.h"

#include <cstdio>

int main() {
  const int n = 300;
  std::vector<std::unique_ptr<Shape>> shapes;
  for (int i = 0; i < n; i++)
    shapes.push_back(makeShape(i % 40));
  double total = 0;
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    total += shapes[i]->area(i);
  std::printf("%.6f\n", total);
}
