#include "Placement/Shortcut.h"
#include "TestLaunch.h"

#include <catch2/catch.hpp>

using namespace tornado::runtime;

namespace {

Shortcut shortcutOf(TestLaunch &launch) {
  Arguments arguments = launch.arguments();
  Uniforms uniforms;
  uniforms.start(launch.loopModel().kernel.nodes, arguments);
  Sizer sizer(launch.loopModel());
  sizer.measure(uniforms);
  Shortcut shortcut;
  shortcut.remember(sizer, uniforms, uniforms.loads.size(), arguments.objects);
  return shortcut;
}

bool holdsWith(TestLaunch &launch, const Shortcut &shortcut, const char *name,
               std::uint64_t number) {
  launch.set(name, number);
  return shortcut.holds(launch.arguments().objects);
}

} // namespace

TEST_CASE("A shortcut holds for bounds that move a little, and not for a long run", "[placement]") {
  TestLaunch launch(R"(
    void scale(int first, int end, float *cells) {
      #pragma tornado parallel
      for (int i = first + 1; i < end; i++) cells[i] *= 2;
    })",
                    {{"first", 1000000}, {"end", 1000020}});
  Shortcut shortcut = shortcutOf(launch);
  CHECK(holdsWith(launch, shortcut, "end", 1000020));
  CHECK_FALSE(holdsWith(launch, shortcut, "end", 1100000));
  CHECK(holdsWith(launch, shortcut, "end", 1000070));
  CHECK(holdsWith(launch, shortcut, "first", 999950));
  CHECK_FALSE(holdsWith(launch, shortcut, "first", 900000));
  CHECK_FALSE(holdsWith(launch, shortcut, "first", -1000000));
}

TEST_CASE("A shortcut needs the very values of a count that is no straight line", "[placement]") {
  TestLaunch launch(R"(
    void scale(int bits, float *cells) {
      #pragma tornado parallel
      for (int i = 0; i < 1 << bits; i++) cells[i] *= 2;
    })",
                    {{"bits", 3}});
  Shortcut shortcut = shortcutOf(launch);
  CHECK(holdsWith(launch, shortcut, "bits", 3));
  CHECK_FALSE(holdsWith(launch, shortcut, "bits", 24));
}
