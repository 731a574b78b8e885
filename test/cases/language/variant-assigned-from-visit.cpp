// Assigning the result of visit to an element of a vector of variants runs on the device.
#include <cstdio>
#include <vector>
#include <variant>
struct Run { float left; };
struct Done { int code; double t; };
using State = std::variant<Run, Done>;
int main() {
  std::vector<State> s(200);
#pragma tornado parallel
  for (int i = 0; i < 200; i++)
    s[i] = std::visit([&](auto x) -> State { if (i % 3) return Done{i, 1.}; return x; }, s[i]);
  for (auto &x : s) std::printf("%zu\n", x.index());
}
