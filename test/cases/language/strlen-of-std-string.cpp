// strlen may read a std::string's terminator on the device.
#include <cstdio>
#include <vector>
#include <cstring>
#include <string>
int main() {
  std::string text(100, 'a');
  std::vector<long> o(20);
#pragma tornado parallel
  for (int i = 0; i < 20; i++) o[i] = std::strlen(text.c_str() + i * 5);
  for (long v : o) std::printf("%ld\n", v);
}
