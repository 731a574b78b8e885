#include "Tune/Comparison.h"

#include <catch2/catch.hpp>

using namespace tornado::tune;

static bool agree(const std::string &a, const std::string &b,
                  const ComparisonOptions &options = {}) {
  const Comparison comparison(options);
  const bool forwards = comparison.difference({a}, {b}).empty();
  CHECK(forwards == comparison.difference({b}, {a}).empty());
  return forwards;
}

TEST_CASE("Real numbers agree within the tolerance", "[tune]") {
  CHECK(agree("sum=1.000001, (2.5e+10ms)", "sum=1.000002, (2.500001e10ms)"));
  CHECK(agree("1000", "1000.0001"));
  CHECK(agree("x  0.00 +1.0", "x -0.00 1.000001"));
  CHECK(agree("error 3e-16", "error -1e-15"));
  CHECK(agree("nan inf", "-nan Infinity"));
  CHECK(!agree("1.0001", "1.0002"));
  CHECK(agree("1.0001", "1.0002", {.tolerance = 1e-3}));
  CHECK(!agree("1e-9", "2e-9"));
  CHECK(agree("1e-9", "2e-9", {.absoluteTolerance = 1e-8}));
  for (const char *other : {"nan", "inf", "-1e308", "1e999", "", "one"})
    CHECK(!agree("1e308", other));
  CHECK(!agree("inf", "-inf"));
}

TEST_CASE("Whole numbers, hashes and words agree only if they are the same", "[tune]") {
  CHECK(!agree("10000000", "10000001"));
  CHECK(!agree("18446744073709551614", "18446744073709551615"));
  CHECK(!agree("123456789012345678901234567890", "123456789012345678901234567891"));
  CHECK(!agree("1234567e1f2", "1234568e1f2"));
  CHECK(!agree("0x10", "0x11"));
  CHECK(!agree("1 2", "12"));
  CHECK(!agree("info", "Info"));
  CHECK(!agree(std::string("a\0b", 3), std::string("a\0c", 3)));
}

TEST_CASE("Ignored lines may differ, or be missing", "[tune]") {
  const ComparisonOptions options = {.ignored = {"^time", "[0-9]+ ms$"}};
  CHECK(agree("time 1\na\nit took 5 ms\r\n", "a\r\n\ntime 2\ntime 3", options));
  CHECK(agree("a\n", "tornado: warning: b\na\n"));
  CHECK(!agree("a time 1", "a time 2", options));
  CHECK(Comparison(options).isBlank({"time 1\n\n", ""}));
}

TEST_CASE("A difference is shown with its place", "[tune]") {
  const Comparison comparison({.ignored = {"time"}});
  CHECK(comparison.difference({"a\nb"}, {"time\na\nc\x1B"}) ==
        "line 3 of standard output is 'c\\x1b' instead of 'b'");
  CHECK(comparison.difference({"a\nb"}, {"a"}) == "standard output ends before 'b'");
  CHECK(comparison.difference({"a", ""}, {"a", "b"}) == "line 1 of standard error is extra: 'b'");
  CHECK(comparison.difference({"a"}, {"a", "b"}).empty());

  const std::string blanks(1'000'000, ' ');
  const std::string text = comparison.difference({blanks + "17" + blanks}, {blanks + "18"});
  CHECK_THAT(text, Catch::Contains(" 18' instead of '... ") && Catch::Contains(" 17 "));
  CHECK(text.size() < 300);
}

TEST_CASE("The printed time is the sum of the numbers after the matches", "[tune]") {
  const Comparison comparison({.timeFrom = "step [0-9]+ took"});
  CHECK(comparison.printedTime({"step 1 took: 0.5s of 9\n7\n", "step 2 took about 25e-2"}) == 0.75);
  CHECK(comparison.printedTime({"step 1 took long"}) == 0);
}
