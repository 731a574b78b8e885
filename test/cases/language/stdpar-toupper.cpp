// The textbook transform with toupper runs on the device.
// flags: -std=c++17 -D_GLIBCXX_USE_TBB_PAR_BACKEND=0
// tornado-flags: --tornado-from=stdpar
#include <stdio.h>
#include <algorithm>
#include <cctype>
#include <execution>
#include <string>
int main() {
  std::string s(5000, 'a');
  std::transform(std::execution::par, s.begin(), s.end(), s.begin(), [](unsigned char c) { return std::toupper(c); });
  printf("%c\n", s[4999]);
}
