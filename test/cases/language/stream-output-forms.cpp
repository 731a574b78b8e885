// Stream output under a condition stays on the device with setw, setprecision, a choice of literals
// and an unsigned char.
#include <iomanip>
#include <iostream>
#include <vector>

int main() {
  std::vector<float> v(300);
#pragma tornado parallel
  for (int i = 0; i < 300; i++) {
    v[i] += i / 7.0f;
    if (i % 60 == 0)
      std::cout << std::setw(6) << i << ' ' << std::setprecision(3) << v[i] << ' '
                << (i % 120 ? "odd" : "even") << ' ' << (unsigned char)(65 + i / 60) << "\n";
  }
}
