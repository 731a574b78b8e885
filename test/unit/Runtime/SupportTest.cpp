#include "ChildProcess.h"
#include "Support/Encoding.h"
#include "Support/Messages.h"
#include "Support/PropertyValues.h"
#include "Support/Settings.h"
#include "Support/Text.h"

#include <catch2/catch.hpp>

#include <array>
#include <fstream>
#include <map>

using namespace tornado::runtime;
using Catch::Contains;

static Settings parse(const std::map<std::string, std::string> &variables) {
  return parseSettings([&](const char *name) {
    auto found = variables.find(name);
    return found == variables.end() ? nullptr : found->second.c_str();
  });
}

TEST_CASE("The manual has a row for each variable and each property", "[runtime]") {
  std::ifstream manual(TORNADO_SOURCE_DIR "/docs/settings.md");
  std::string firstCells;
  for (std::string line; std::getline(manual, line);)
    if (line.starts_with("| `"))
      firstCells += line.substr(0, line.find('|', 1));
  std::ranges::replace(firstCells, '=', '`');
  for (const std::vector<std::string> &names : {namesOfVariables(), keysOfProperties()})
    for (const std::string &name : names)
      CHECK_THAT(firstCells, Contains('`' + name + '`'));
}

TEST_CASE("Only settings that change the times of loops part their histories", "[runtime]") {
  CHECK(parse({{"TORNADO_LOG", "all"}}).keyOfTimes == parse({}).keyOfTimes);
  CHECK(parse({{"TORNADO_SET", "local=8"}}).keyOfTimes !=
        parse({{"TORNADO_SET", "local=4"}}).keyOfTimes);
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

TEST_CASE("A suggestion is the nearest word, or else the choices", "[runtime]") {
  const std::vector<std::string> words = {"serial", "fine", "coarse"};
  CHECK(suggestion("fien", words) == "; did you mean 'fine'?");
  CHECK(suggestion("COURSE", words) == "; did you mean 'coarse'?");
  CHECK(suggestion("ser", words) == "; did you mean 'serial'?");
  CHECK(suggestion("x", words) == "; expected one of: fine, serial, coarse");
  CHECK(suggestion("x", {}).empty());
}

TEST_CASE("Text files are decoded to UTF-8", "[runtime]") {
  using namespace std::string_view_literals;
  CHECK(decodeTextFile("\xEF\xBB\xBFz") == "z");
  CHECK(decodeTextFile("\xFF\xFEz\0\x3D\xD8\x00\xDE"sv) == "z\U0001F600");
  CHECK(decodeTextFile("\0y\0z"sv) == "yz");
  CHECK(decodeTextFile("").empty());
  for (std::string_view bad : {"a\ncaf\xE9\n"sv, "abc\n\0def"sv, "\0z\0\n\xD8\x3D"sv})
    CHECK_THROWS_WITH(decodeTextFile(bad), Contains("line 2 is not text"));
}

TEST_CASE("Printable text has no stray bytes and no control characters", "[runtime]") {
  CHECK(printable("caf\xE9 café\u009B\u00A3\n") == "caf\uFFFD café\\x9b\u00A3\\x0a");
}

TEST_CASE("Columns line up by characters, and show control characters", "[runtime]") {
  CHECK(formatColumns({{"é", "1"}, {"\x1b", "2"}}) == "é     1\n\\x1b  2\n");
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
