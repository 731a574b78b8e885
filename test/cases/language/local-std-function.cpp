// A std::function that the iteration makes from a lambda runs on the device.
#include <cstdio>
#include <vector>
#include <functional>
static double midpoint(const std::function<double(double)> &f) { return f(.25) + f(.75); }
int main() {
  std::vector<double> o(20);
#pragma tornado parallel
  for (int i = 0; i < 20; i++) o[i] = midpoint([i](double x) { return x * i; });
  for (double v : o) std::printf("%g\n", v);
}
