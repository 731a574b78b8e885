// A replaced operator new may have a loop that --tornado-auto takes.
// expect: any
// tornado-flags: --tornado-auto
#include <cstdio>
#include <cstdlib>
void *operator new(std::size_t size) {
  auto *bytes = static_cast<unsigned char *>(std::malloc(size ? size : 1));
  for (std::size_t i = 0; i < size; i++) bytes[i] = 0xcd;
  return bytes;
}
void operator delete(void *block) noexcept { std::free(block); }
void operator delete(void *block, std::size_t) noexcept { std::free(block); }
int main() {
  auto *volatile bytes = static_cast<unsigned char *>(operator new(100000));
  std::printf("%d\n", bytes[7]);
  operator delete(bytes);
}
