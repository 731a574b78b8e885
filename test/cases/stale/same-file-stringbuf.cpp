// A stream buffer that derives from std::stringbuf sees current data.
#include <cstdio>
#include <sstream>
static int field[4096];
struct Stamper : std::stringbuf {
  int sync() override {
    std::printf("probe=%d %s", field[7], str().c_str());
    str("");
    return 0;
  }
};
int main() {
  Stamper buffer;
  std::ostream log(&buffer);
  for (int step = 0; step < 3; step++) {
#pragma tornado parallel
    for (int i = 0; i < 4096; i++) field[i] += i;
    log << "step " << step << std::endl;
  }
}
