// Virtual calls on objects that the iteration constructs run on the device.
#include <cstdio>
#include <vector>
struct K { virtual double w(double r) const = 0; };
struct G : K { double s; G(double s) : s(s) {} double w(double r) const override { return r / s; } };
struct B : K { double w(double r) const override { return r < 1; } };
int main() {
  std::vector<double> o(20);
#pragma tornado parallel
  for (int i = 0; i < 20; i++) {
    G g(i + 1); B b;
    const K &k = i % 3 ? static_cast<const K &>(g) : b;
    o[i] = k.w(i * .25);
  }
  for (double v : o) std::printf("%g\n", v);
}
