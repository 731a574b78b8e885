// Each target defines `fuzz`. It may only return: a crash, a hang or a stray exception is a
// finding.
#ifndef TORNADO_TEST_FUZZ_FUZZER_H
#define TORNADO_TEST_FUZZ_FUZZER_H

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

static void fuzz(std::string_view input);

inline void expect(bool holds, const char *claim) {
  if (!holds) {
    std::fprintf(stderr, "It is not true that %s.\n", claim);
    std::abort();
  }
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *bytes, std::size_t size) {
  fuzz({reinterpret_cast<const char *>(bytes), size});
  return 0;
}

#endif
