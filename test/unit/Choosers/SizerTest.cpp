#include "Placement/Sizer.h"
#include "TestLaunch.h"

#include <catch2/catch.hpp>

using namespace tornado::runtime;

TEST_CASE("An inner loop along rows is estimated as faster than one across them", "[placement]") {
  TestLaunch launch(R"(
    void update(int n, int step, const float *from, float *to) {
      #pragma tornado parallel
      for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
          to[i * n + j] += from[i + j * step];
    })",
                    {{"n", 1000}, {"step", 1}});
  Sizer sizer(launch.loopModel());
  double along = sizer.estimate(launch.arguments()).cycles;
  launch.set("step", 1000);
  CHECK(sizer.estimate(launch.arguments()).cycles > 3 * along);
}
