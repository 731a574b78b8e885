// A row chosen from two tables may be written on the device.
#include <cstdio>
#include <vector>
int main() {
  std::vector<std::vector<int>> A(20, std::vector<int>(8)), B = A;
#pragma tornado parallel
  for (int i = 0; i < 20; i++) {
    auto &row = i % 3 ? A[i] : B[i];
    for (int j = 0; j < 8; j++) row[j] = i + j;
  }
  for (int i = 0; i < 20; i++) std::printf("%d %d\n", A[i][2], B[i][3]);
}
