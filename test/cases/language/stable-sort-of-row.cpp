// std::stable_sort on a row runs on the device.
#include <cstdio>
#include <vector>
#include <algorithm>
int main() {
  std::vector<int> a(400);
  for (int i = 0; i < 400; i++) a[i] = i * 37 % 11;
#pragma tornado parallel
  for (int i = 0; i < 20; i++) std::stable_sort(a.begin() + i * 20, a.begin() + i * 20 + 20);
  for (int v : a) std::printf("%d\n", v);
}
