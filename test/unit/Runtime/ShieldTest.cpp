// The runtime sees the floating-point mode of the thread that calls it, on each processor.
#include "Support/Shield.h"

#include <catch2/catch.hpp>

#include <cfenv>

using namespace tornado::runtime;

namespace {

bool seesFlushing() {
  bool flushes = false;
  shielded([&] { flushes = programsFloatMode().flushesSubnormals; });
  return flushes;
}

} // namespace

#if defined(__x86_64__) || defined(__aarch64__)
TEST_CASE("A thread that flushes subnormal values is noticed", "[runtime]") {
  CHECK_FALSE(seesFlushing());
  std::fenv_t usual{};
  std::fegetenv(&usual);
  std::fenv_t flushing = usual;
#ifdef __x86_64__
  flushing.__mxcsr |= 1 << 15;
#else
  flushing.__fpcr |= 1 << 24;
#endif
  std::fesetenv(&flushing);
  bool isNoticed = seesFlushing();
  std::fesetenv(&usual);
  CHECK(isNoticed);
}
#endif
