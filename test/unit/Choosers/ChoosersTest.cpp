#include "../Passes/Examples.h"
#include "TestLaunch.h"

#include "Mapping/Precedent.h"

#include "Planning/Legality.h"
#include "Planning/Registers.h"

#include <catch2/catch.hpp>

using namespace tornado;
using namespace tornado::runtime;

TEST_CASE("A GPU gets a work-item for each iteration, and a CPU a few blocks", "[geometry]") {
  TestLaunch launch(examples::axpy, {{"n", 1000}});
  CHECK(launch.variantFor(fakeGpu()) == "fine");
  const Geometry fine = launch.planFor(fakeGpu()).geometry;
  CHECK(fine.coversIterations());
  CHECK(fine.items() == 1024);

  CHECK(launch.variantFor(fakeCpu()) == "coarse");
  CHECK(launch.planFor(fakeCpu()).geometry.items() == 64);
  launch.properties.scheme = Scheme::Serial;
  CHECK(launch.planFor(fakeCpu()).geometry.items() == 1);
}

TEST_CASE("Neighbouring work-items write neighbouring elements", "[geometry]") {
  TestLaunch launch(examples::transpose, {{"n", 512}});
  CHECK(launch.planFor(fakeGpu()).geometry.axes == std::vector<unsigned>{0, 1});
}

TEST_CASE("Only a large transpose is taken in spans or squares", "[geometry]") {
  TestLaunch small(examples::transpose, {{"n", 100}}), large(examples::transpose, {{"n", 2048}});
  CHECK(small.variantFor(fakeGpu()) == "fine-2d");
  CHECK(large.variantFor(fakeGpu()) == "spans-2d");
  CHECK(small.variantFor(fakeCpu()) == "coarse");
  CHECK(large.variantFor(fakeCpu()) == "squares-2d");
}

TEST_CASE("A tall filter has long spans", "[geometry]") {
  auto spanFor = [](std::uint64_t height) {
    TestLaunch launch(R"(
      void blur(int height, const float *in, float *out) {
        #pragma tornado parallel
        for (int y = 0; y < 4000; y++)
          for (int x = 0; x < 4000; x++) {
            float sum = 0;
            for (int row = 0; row < height; row++)
              sum += in[(y + row) * 4000 + x];
            out[y * 4000 + x] = sum;
          }
      })",
                      {{"height", height}});
    return launch.planFor(fakeGpu()).geometry.span;
  };
  CHECK(spanFor(3) == 4);
  CHECK(spanFor(5) == 16);
}

TEST_CASE("A reduction has no more groups than the device holds at once", "[geometry]") {
  TestLaunch launch(examples::sum, {{"n", 1 << 24}, {"total", 0}});
  const Geometry &geometry = launch.planFor(fakeGpu()).geometry;
  CHECK(geometry.items() == 2 * fakeGpu().hardware.itemsPerUnit * fakeGpu().computeUnits);
  CHECK_FALSE(geometry.coversIterations());
}

TEST_CASE("A long stream has lanes, unless the user has shaped the groups", "[variants]") {
  TestLaunch launch(examples::axpy, {{"n", 1 << 24}});
  CHECK(launch.variantFor(fakeGpu()) == "lanes");
  launch.properties.local = {64, 1, 1};
  CHECK(launch.variantFor(fakeGpu()) == "fine");
}

TEST_CASE("Crews look ahead only while their subgroups would be idle", "[variants]") {
  TestLaunch launch(examples::chains, {{"n", 100}, {"m", 9}});
  CHECK(launch.variantFor(fakeGpu()) == "lookahead");
  CHECK(launch.planFor(fakeGpu()).geometry.items() == 100 * 16);
  CHECK(launch.variantFor(fakeCpu()).starts_with("coarse"));
  launch.set("m", 2);
  CHECK(launch.variantFor(fakeGpu()) == "fine");
  launch.set("m", 9);
  launch.set("n", 100'000);
  CHECK(launch.variantFor(fakeGpu()) == "fine");
}

TEST_CASE("A product runs in tiles where that is legal", "[variants]") {
  TestLaunch launch(examples::product, {{"n", 1024}});
  CHECK(launch.variantFor(fakeGpu()) == "tiles");
  CHECK(launch.variantFor(fakeCpu()) == "coarse-tiles");

  SECTION("and not if it writes one of its factors") {
    launch.alias("c", "a");
    const Plan &plan = launch.planFor(fakeGpu());
    CHECK_FALSE(isLegal(plan, VariantKind::Tiles));
    CHECK_FALSE(plan.geometry.tile);
  }
  SECTION("and not if the built kernel allows only smaller groups") {
    Plan &plan = launch.planFor(fakeGpu());
    plan.limitGroup(128);
    CHECK(plan.kernel.variants[plan.variant()].kind == VariantKind::Fine);
    CHECK(plan.geometry.groupSize() == 128);
  }
}

TEST_CASE("Long rows are shared by a crew, or by the lanes of a vector", "[variants]") {
  TestLaunch launch(examples::rowSums, {{"n", 64}, {"m", 8192}});
  CHECK(launch.variantFor(fakeGpu()) == "crews");
  CHECK(launch.planFor(fakeGpu()).geometry.crew == 256);
  CHECK(launch.variantFor(fakeCpu()) == "sweep");
}

TEST_CASE("A crew is smaller than a group only where members can shuffle", "[variants]") {
  TestLaunch launch(examples::rowSums, {{"n", 4096}, {"m", 256}});
  DeviceInfo device = fakeGpu();
  CHECK(launch.planFor(device).geometry.crew == device.hardware.subgroupWidth);
  device.driver.takesPtx = false;
  CHECK(launch.planFor(device).geometry.crew == 256);
}

TEST_CASE("A scan that writes over its input is left to the host", "[variants]") {
  TestLaunch launch(examples::runningSum, {{"n", 1 << 20}, {"total", 0}});
  CHECK(launch.variantFor(fakeGpu()) == "chained-scan");
  DeviceInfo other = fakeGpu();
  other.driver = {};
  CHECK(launch.variantFor(other) == "scan");
  CHECK(launch.variantFor(fakeCpu()) == "coarse-scan");
  launch.alias("y", "x");
  CHECK_THROWS_WITH(launch.planFor(fakeGpu()), Catch::Contains("[tornado-overlap]"));
}

TEST_CASE("Few iterations spread their inner loops, and meet at their scratch", "[mapper]") {
  TestLaunch launch(examples::scratchRows, {{"n", 16}});
  DeviceInfo device = fakeGpu();
  const std::optional<Phases> phases = launch.planFor(device).geometry.phases;
  REQUIRE(phases);
  CHECK(phases->loops[1].kind == LoopMapping::Kind::Spread);
  CHECK(phases->loops[2].kind == LoopMapping::Kind::Spread);
  CHECK_FALSE(phases->loops[1].isFencedBefore);
  CHECK(phases->loops[2].isFencedBefore);
  CHECK(phases->meets);
  CHECK(phases->scratch[0].space == ScratchHome::Space::Local);

  SECTION("which lies in the work buffer if local memory is short") {
    device.localMemoryBytes = 2 << 10;
    CHECK(launch.planFor(device).geometry.phases.value().scratch[0].space ==
          ScratchHome::Space::Slice);
  }
  SECTION("but not on a CPU") { CHECK_FALSE(launch.planFor(fakeCpu()).geometry.phases); }
}

TEST_CASE("A loop whose size changes keeps its mapping until another repays a build", "[mapper]") {
  TestLaunch launch(R"(
    void smooth(int n, const float *in, float *out) {
      #pragma tornado parallel
      for (int row = 0; row < 8; row++) {
        for (int i = 0; i < n; i++)
          out[row * n + i] = 2 * in[row * n + i];
        out[8 * n + row] = in[row];
      }
    })",
                    {{"n", 1}});
  auto crewFor = [&](std::uint64_t n) {
    launch.set("n", n);
    return launch.planFor(fakeGpu()).geometry.phases.value_or(Phases{}).crewBits;
  };
  const unsigned small = crewFor(64), middling = crewFor(256), large = crewFor(1 << 21);
  REQUIRE(0 < small);
  REQUIRE(small < middling);
  REQUIRE(middling < large);

  Precedent precedent(1);
  launch.precedent = &precedent;
  CHECK(crewFor(64) == small);
  for (std::uint64_t n = 65; n <= 256; ++n)
    CHECK(crewFor(n) == small);
  CHECK(crewFor(1 << 21) == large);
}

TEST_CASE("Sums that the leader has cleared need no meeting between their own loops", "[mapper]") {
  TestLaunch launch(R"(
    void multiply(int n, const float *left, const float *right, float *out) {
      #pragma tornado parallel
      for (int block = 0; block < n; block++) {
        float sum[16] = {0};
        for (int i = 0; i < 16; i++) {
          for (int k = 0; k < 16; k++)
            for (int j = 0; j < 16; j++)
              sum[j] += left[(block * 16 + i) * 16 + k] * right[(block * 16 + k) * 16 + j];
          for (int j = 0; j < 16; j++) {
            out[(block * 16 + i) * 16 + j] = sum[j];
            sum[j] = 0;
          }
        }
      }
    })",
                    {{"n", 64}});
  launch.properties.variant = bundle::Variant::Kind::Phases;
  const TreeMapping loops = launch.planFor(fakeGpu()).geometry.phases.value().loops;
  REQUIRE(loops[3].kind == LoopMapping::Kind::Spread);
  CHECK(loops[0].fencesStores);
  CHECK_FALSE(loops[3].isFenced());
  CHECK_FALSE(loops[4].isFenced());
}

TEST_CASE("Members that each keep one sum meet only before the loop that adds to them",
          "[mapper]") {
  TestLaunch launch(R"(
    void mix(int n, int width, const float *values, float *mixed) {
      #pragma tornado parallel
      for (int head = 0; head < 8; head++) {
        float weight[1024];
        for (int t = 0; t < n; t++)
          weight[t] = values[t] * head;
        for (int t = 0; t < n; t++)
          for (int i = 0; i < width; i++)
            mixed[head * width + i] += weight[t] * values[t * width + i];
      }
    })",
                    {{"n", 1000}, {"width", GENERATE(24U, 4000U)}});
  launch.properties.variant = bundle::Variant::Kind::Phases;
  const Plan &plan = launch.planFor(fakeGpu());
  const TreeMapping &loops = plan.geometry.phases.value().loops;
  REQUIRE(loops[3].kind == LoopMapping::Kind::Spread);
  CHECK(loops[2].isFencedBefore);
  CHECK_FALSE(loops[3].isFenced());
  bool fitsCrew = plan.footprint.trips[plan.kernel.phased.loops[3].region]->high <= 32;
  CHECK(loops[2].repeatsStep == fitsCrew);
  CHECK(loops[3].hasSingleStep == fitsCrew);
}

TEST_CASE("The stages of a transform are divided, whichever of their loops is long", "[mapper]") {
  TestLaunch launch(R"(
    void transform(int n, const double *in, double *out) {
      #pragma tornado parallel
      for (int row = 0; row < n; row++) {
        double cells[1024];
        for (int i = 0; i < 1024; i++)
          cells[i] = in[row * 1024 + i];
        for (int half = 1; half < 1024; half *= 2)
          for (int pair = 0; pair < 512 / half; pair++)
            for (int k = 0; k < half; k++)
              cells[2 * pair * half + k] += cells[2 * pair * half + half + k];
        out[row] = cells[0];
      }
    })",
                    {{"n", 4096}});
  const TreeMapping loops = launch.planFor(fakeGpu()).geometry.phases.value().loops;
  CHECK(loops[3].kind == LoopMapping::Kind::Divided);
  CHECK(loops[4].kind == LoopMapping::Kind::Spread);
}

TEST_CASE("Lines that lie apart move in strips, whose rounds are aligned", "[mapper]") {
  TestLaunch launch(R"(
    void solve(int rows, int n, const double *right, double *x) {
      #pragma tornado parallel
      for (int plane = 0; plane < 64; plane++) {
        double factor[256];
        for (int row = 0; row < rows; row++) {
          const int line = (plane * rows + row) * n;
          factor[0] = 1;
          for (int i = 1; i < n; i++)
            factor[i] = 1 / (right[line + i] - factor[i - 1]);
          for (int i = n - 2; i >= 0; i--)
            x[line + i] = factor[i] * x[line + i + 1];
        }
      }
    })",
                    {{"rows", 2000}, {"n", 128}});
  const Plan &plan = launch.planFor(fakeGpu());
  const TreeMapping &loops = plan.geometry.phases.value().loops;
  for (Index loop : {2U, 3U}) {
    CHECK(loops[loop].rounds.length == 16);
    CHECK(loops[loop].rounds.lead == 15);
  }
  CHECK(registersToOffer(plan) == 0);
  launch.set("rows", 2 * fakeGpu().computeUnits);
  CHECK(registersToOffer(launch.planFor(fakeGpu())) == 128);

  SECTION("but not if two of the arrays are one") {
    launch.alias("x", "right");
    CHECK_FALSE(launch.planFor(fakeGpu()).geometry.phases.value_or(Phases{}).takesRounds());
  }
}

TEST_CASE("A legal variant can be forced at a size that would not choose it", "[variants]") {
  using Kind = bundle::Variant::Kind;
  auto [code, kind] = GENERATE(table<const char *, Kind>({{examples::axpy, Kind::Lanes},
                                                          {examples::rowSums, Kind::Crews},
                                                          {examples::product, Kind::Tiles},
                                                          {examples::scratchRows, Kind::Phases},
                                                          {examples::scratchRows, Kind::Stages},
                                                          {examples::runningSum, Kind::Scan}}));
  TestLaunch launch(code, {{"n", 5}, {"m", 3}, {"a", 0}, {"total", 0}});
  launch.properties.variant = kind;
  CHECK_THAT(launch.variantFor(fakeGpu()),
             Catch::StartsWith(bundle::variantNames[std::size_t(kind)]));
}

TEST_CASE("A forced variant gives way if its preconditions fail", "[variants]") {
  TestLaunch launch(examples::runningSum, {{"n", 1 << 20}, {"total", 0}});
  launch.properties.variant = bundle::Variant::Kind::Tiles;
  CHECK(launch.variantFor(fakeGpu()) == "chained-scan");
}
