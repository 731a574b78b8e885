// An assignment whose two sides are calls has a settled order, and runs on the device with gcc too.
#include <cstdio>
#include <functional>
#include <vector>
struct Poly {
  std::vector<double> c;
  double operator()(double x) const {
    double s = 0;
    for (double k : c)
      s = s * x + k;
    return s;
  }
};
using F = std::function<double(double)>;
double add(double a, double b) { return a + b; }
int main() {
  std::vector<F> f{Poly{{1, 2, 3}}, std::bind(add, std::placeholders::_1, 4.0)};
  std::vector<double> y(20);
#pragma tornado parallel
  for (int i = 0; i < 20; i++)
    y[i] += f[i % f.size()](i * .1);
  for (double v : y)
    std::printf("%.5f\n", v);
}
