#include <cstdio>
#include <vector>

int main() {
  std::vector<int> squares(1000);
#pragma tornado parallel
  for (int i = 0; i < 1000; i++)
    squares[i] = i * i;
  std::printf("last %d\n", squares[999]);
}
