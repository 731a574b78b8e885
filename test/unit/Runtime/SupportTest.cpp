#include "ChildProcess.h"
#include "Support/Messages.h"
#include "Support/ProfileFormat.h"
#include "Support/Settings.h"

#include <catch2/catch.hpp>

#include <array>
#include <map>

using namespace tornado::runtime;
using Catch::Contains;

static Settings parse(const std::map<std::string, std::string> &variables) {
  return parseSettings([&](const char *name) {
    auto found = variables.find(name);
    return found == variables.end() ? nullptr : found->second.c_str();
  });
}

TEST_CASE("Settings ignore case and blanks, and take empty as unset", "[runtime]") {
  Settings parsed = parse({{"TORNADO_DEVICE", " GPU "},
                           {"TORNADO_ZERO_COPY", ""},
                           {"TORNADO_REQUIRE_DEVICE", "Yes"},
                           {"TORNADO_LOG", "Plan, copies"}});
  CHECK(parsed.device == "gpu");
  CHECK(parsed.zeroCopy);
  CHECK(parsed.requireDevice);
  CHECK((parsed.logPlan && parsed.logCopies && !parsed.logKernels && !parsed.logFallback));
  CHECK(parse({{"TORNADO_DEVICE", " "}}).device == "auto");
}

TEST_CASE("A bad setting is reported with the valid values", "[runtime]") {
  CHECK_THROWS_WITH(parse({{"TORNADO_LOG", "plan,copys"}}),
                    Contains("'copys'") && Contains("copies"));
  CHECK_THROWS_WITH(parse({{"TORNADO_ZERO_COPY", "2"}}), Contains("0 or 1"));
  CHECK_THROWS_WITH(parse({{"TORNADO_PROFILE", "out.txt"}}), Contains(".json"));
}

TEST_CASE("Paths in settings are absolute and follow the XDG rules", "[runtime]") {
  CHECK_THAT(parse({{"TORNADO_PROFILE", "Run.json"}}).profile, Catch::Matches("/.*Run.json"));
  CHECK(parse({{"XDG_CACHE_HOME", "/x"}, {"HOME", "/h"}}).cacheDir == "/x/tornado");
  CHECK(parse({{"XDG_CACHE_HOME", "relative"}, {"HOME", "/h"}}).cacheDir == "/h/.cache/tornado");
  CHECK(parse({}).cacheDir.empty());
}

TEST_CASE("The JSON profile sums its loops and escapes any bytes", "[runtime]") {
  std::array<LoopSummary, 2> loops;
  loops[0].name = "a\"b\\\n";
  loops[0].file = "caf\xC3\xA9 caf\xE9";
  loops[0].totals.deviceRuns = 2;
  loops[1].totals.deviceRuns = 3;
  std::string json = formatProfileJson(loops, 0.25);
  CHECK_THAT(json, Contains(R"("totals": {"device_runs": 5,)"));
  CHECK_THAT(json, Contains(R"("startup_seconds": 0.25)"));
  CHECK_THAT(json, Contains(R"("a\"b\\\u000a")"));
  CHECK_THAT(json, Contains("\"caf\xC3\xA9 caf\\u00e9\""));
}

TEST_CASE("A loop has one profile entry for each instantiation", "[runtime]") {
  LoopProfile &entry = profileLoop("f", "int", "a.cpp", 3);
  CHECK(&entry == &profileLoop("f", "int", "a.cpp", 3));
  CHECK(&entry != &profileLoop("f", "float", "a.cpp", 3));
}

TEST_CASE("A fatal error exits with status 1 even if nobody reads it", "[runtime]") {
  CHECK(tornado::test::statusOfChild([]() -> int {
          std::array<int, 2> ends{};
          if (pipe(ends.data()) != 0)
            return 2;
          dup2(ends[1], STDERR_FILENO);
          close(ends[0]);
          fatal("unheard");
        }) == 1);
}
