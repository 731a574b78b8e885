// A terminate handler from another file sees current data.
// expect: any
#include <stdexcept>
extern int field[4096];
void installDump();
int main() {
  installDump();
  for (int step = 0;; step++) {
#pragma tornado parallel
    for (int i = 0; i < 4096; i++) field[i] += i;
    if (step == 5) throw std::runtime_error("diverged");
  }
}
