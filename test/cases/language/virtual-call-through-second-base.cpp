// A virtual call through a class's second base runs on the device.
#include <cstdio>
#include <vector>
struct A { virtual int a() const { return 0; } };
struct B { virtual int b() const { return 2; } };
struct C : A, B { int k = 3; int b() const override { return k; } };
int main() {
  std::vector<B *> v{new B, new C};
  std::vector<int> o(20);
#pragma tornado parallel
  for (int i = 0; i < 20; i++) o[i] = v[i % 2]->b();
  for (int x : o) std::printf("%d\n", x);
}
