#include "Support/ProfileFindings.h"
#include "Support/ProfileFormat.h"
#include "Support/ProfileRecorder.h"
#include "Support/ProfileTable.h"

#include <catch2/catch.hpp>

using namespace tornado::runtime;
using Catch::Contains;

static CopyRecord readBack(Account account, unsigned line, std::uint64_t bytes, double seconds) {
  return {account, "gpu", "grid", false, bytes, "a.c", "the host reads it", line, {0, seconds}};
}

TEST_CASE("A loop has one profile entry for each instantiation", "[runtime]") {
  LoopProfile &entry = profileLoop("f", "int", "a.cpp", 3);
  CHECK(&entry == &profileLoop("f", "int", "a.cpp", 3));
  CHECK(&entry != &profileLoop("f", "float", "a.cpp", 3));
}

TEST_CASE("A cost goes to its loop, its schedule and the totals", "[runtime]") {
  ProfileRecorder recorder(100);
  Account both = {&recorder.loop("step", "", "a.c", 3), &recorder.schedule("s0")};
  for (const char *device : {"gpu", "cpu", "gpu"})
    recorder.addDeviceRun(both, device);
  recorder.addHostRun({both.loop, nullptr}, "it is small");
  recorder.addKernel(both, "gpu", 1, {1, 0.5});
  recorder.addBuild(both, "gpu", 2, {0, 0.25});
  recorder.addCopy(readBack(both, 9, 100, 1));
  recorder.addCopy(readBack({}, 9, 10, 1));

  ProfileData data = recorder.snapshot();
  CHECK(data.totals.bytesToHost == 110);
  CHECK(data.totals.kernelBuilds == 2);
  CHECK(data.loops.at(0).totals.bytesToHost == 100);
  CHECK(data.loops[0].devices == std::vector<std::string>{"gpu", "cpu"});
  CHECK(data.loops[0].device == "gpu");
  CHECK(data.loops[0].totals.hostRuns == 1);
  CHECK(data.schedules.at(0).totals.hostRuns == 0);
  CHECK(data.schedules[0].totals.deviceRuns == 3);
  CHECK(data.schedules[0].totals.kernelSeconds == 0.5);
  REQUIRE(data.events.size() == 4);
  CHECK((data.events[0].loop == 0 && data.events[0].queue == 1 && !data.events[0].copy));
  CHECK((!data.events[3].loop && data.events[3].copy == 0));
}

TEST_CASE("Copies add up by line, also beyond the timeline's end", "[runtime]") {
  ProfileRecorder recorder(10);
  for (int i = 0; i < 1000; i++) {
    recorder.addCopy(readBack({}, 5, 8, 0.25));
    recorder.addCopy(readBack({}, 7, 4000, 0.5));
  }
  ProfileData data = recorder.snapshot();
  REQUIRE(data.copies.size() == 2);
  CHECK(data.copies[1].line == 7);
  CHECK(data.copies[1].count == 1000);
  CHECK(data.copies[1].seconds == 500);
  CHECK(data.events.size() == 10);
  CHECK(data.events[1].copy == 1);
  CHECK(data.eventsLeftOut == 1990);
  CHECK_THAT(formatProfileTable(data, 1),
             Contains("1 of 2") && Contains("a.c:7      grid   to host    1000    4.00 MB") &&
                 !Contains("\na.c:5"));
}

TEST_CASE("The JSON profile lists all the variants that a loop was said to have", "[runtime]") {
  ProfileRecorder recorder(10);
  recorder.loop("plain", "", "a.c", 1);
  LoopVariants &variants = recorder.loop("product", "", "a.c", 2).variants;
  variants.add({.dimensions = 2, .hasTiles = true});
  variants.add({.hasLibrary = true});
  CHECK_THAT(
      formatProfileJson(recorder.snapshot()),
      Contains(R"("line": 1, "dimensions": 0, "work_items": 0, "variants": [],)") &&
          Contains(R"("dimensions": 2, "work_items": 0, "variants": ["tiles", "library"],)"));
}

TEST_CASE("The JSON profile escapes any bytes", "[runtime]") {
  ProfileRecorder recorder(10);
  recorder.addDeviceRun({&recorder.loop("a\"b\\\n", "", "caf\xC3\xA9 caf\xE9", 1), nullptr}, "gpu");
  recorder.addStartup({0, 0.25});
  std::string json = formatProfileJson(recorder.snapshot());
  CHECK_THAT(json, Contains(R"("totals": {"device_runs": 1,)"));
  CHECK_THAT(json, Contains(R"("startup_seconds": 0.25)"));
  CHECK_THAT(json, Contains(R"("a\"b\\\n")"));
  CHECK_THAT(json, Contains("\"café caf\uFFFD\""));
}

TEST_CASE("The parts of a run add up, less what went on at once", "[runtime]") {
  ProfileData profile;
  profile.totals = {.kernelSeconds = 4, .copySeconds = 1, .hostSeconds = 2};
  profile.startupSeconds = 0.5;
  profile.runSeconds = 10;
  profile.runtimeSeconds = 5;
  profile.waitSeconds = 4;
  RestOfRun rest(profile);
  CHECK(rest.ownCode == 3);
  CHECK(rest.overhead == 1);
  CHECK(rest.overlap == 1.5);
}

TEST_CASE("Findings come costliest first, and leave out what hardly matters", "[runtime]") {
  ProfileRecorder recorder(0);
  recorder.addCopy(readBack({}, 3, 8, 100));
  for (int step = 0; step < 4; step++)
    for (auto [line, seconds] : {std::pair{5, 2.0}, {7, 9.0}, {9, 0.01}})
      recorder.addCopy(readBack({}, line, 8, seconds));
  std::vector<Finding> findings = findingsOf(recorder.snapshot());
  REQUIRE(findings.size() == 2);
  CHECK(findings[0].place == "a.c:7");
  CHECK(findings[0].seconds == 27);
  CHECK(findings[1].place == "a.c:5");
}
