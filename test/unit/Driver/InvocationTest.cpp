#include "tornado/Driver/Invocation.h"

#include <catch2/catch.hpp>

using namespace tornado::driver;

static Invocation parse(std::string_view line, bool cxx = false) {
  return {splitQuoted(line), cxx};
}

TEST_CASE("the stage follows the host's rules", "[driver]") {
  CHECK(parse("a.c").stage() == Stage::Link);
  CHECK(parse("-lmain").stage() == Stage::Link);
  CHECK(parse("-c a.c").stage() == Stage::Object);
  CHECK(parse("a.h").stage() == Stage::Object);
  CHECK(parse("-S -c a.c").stage() == Stage::Assembly);
  CHECK(parse("-fsyntax-only -c a.c").stage() == Stage::CheckSyntax);
  for (const char *line : {"", "-v", "-E a.c", "-MM a.c", "-print-file-name=x a.c", "a.c -o"})
    CHECK(parse(line).stage() == Stage::Nothing);
}

TEST_CASE("an option's value is no input", "[driver]") {
  const Invocation invocation = parse("-include x.c -MT y.c -Xlinker z.c --param p=1 -o o.c a.c");
  REQUIRE(invocation.inputs().size() == 1);
  CHECK(invocation.inputs().front()->path == "a.c");
}

TEST_CASE("the language comes from -x, the suffix and the driver", "[driver]") {
  const Invocation invocation = parse("a.c -x c++ b.c -xnone c.ii d.S");
  const auto inputs = invocation.inputs();
  CHECK(inputs[0]->language == Language::C);
  CHECK(inputs[1]->language == Language::Cxx);
  CHECK(inputs[2]->kind == InputKind::Preprocessed);
  CHECK(inputs[3]->kind == InputKind::Other);
  CHECK(parse("a.c", true).inputs().front()->language == Language::Cxx);
}

TEST_CASE("-Wp lists are taken apart", "[driver]") {
  const Invocation invocation = parse("-Wp,-MMD,deps,-DX=1 -c a.c");
  CHECK(invocation.valuesOf({"-MF"}) == Words{"deps"});
  CHECK(invocation.optionsWithout(WritesRecord) == Words{"-Wp,-DX=1", "-c"});
}

TEST_CASE("outputs have the host's default names", "[driver]") {
  const auto outputOf = [](std::string_view line) {
    const Invocation invocation = parse(line);
    return invocation.outputOf(*invocation.inputs().front()).value_or("none");
  };
  CHECK(outputOf("-c dir/a.b.c") == "a.b.o");
  CHECK(outputOf("-S a.c") == "a.s");
  CHECK(outputOf("a.c") == "a.out");
  CHECK(outputOf("-c a.c --output=x") == "x");
  CHECK(outputOf("-S a.c -o -") == "none");
}

TEST_CASE("quoting survives a response file", "[driver]") {
  const Words words = {"a b", "", "q\"'\\", "line\nbreak"};
  CHECK(splitQuoted(joinQuoted(words)) == words);
  CHECK(splitQuoted("a\\ b 'c d'e\r\n") == Words{"a b", "c de"});
}
