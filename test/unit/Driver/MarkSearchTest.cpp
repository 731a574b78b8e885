#include "tornado/Driver/MarkSearch.h"
#include "tornado/Driver/IncludeWatch.h"

#include <catch2/catch.hpp>

using namespace tornado::driver;

TEST_CASE("the word is noticed wherever it can become a pragma", "[driver]") {
  for (const char *text : {"#pragma tornado parallel", "#pragma tornado\\\r\n parallel",
                           "PRAGMA(tornado parallel)", "#define T tornado", "P(tornado, atomic)"})
    CHECK(mayHoldMark(text));
  for (const char *text : {"", "#include <tornado/runtime.h>", "tornado::f()", "my_tornado x"})
    CHECK_FALSE(mayHoldMark(text));
}

TEST_CASE("only a pragma line marks preprocessed text", "[driver]") {
  CHECK(hasMark("int x;\n  # pragma  tornado parallel\n"));
  CHECK(hasMark("#pragma tornado"));
  CHECK_FALSE(hasMark("puts(\"#pragma tornado parallel\");\n#pragma tornados\n"));
}

TEST_CASE("dependency files are unescaped", "[driver]") {
  CHECK(parsePrerequisites("a\\ b.o c.o: a\\ b.c \\\n $$x\\#.h\n\nx.h:\n") ==
        Words{"a b.c", "$x#.h"});
  CHECK(parsePrerequisites("").empty());
}

TEST_CASE("the output of -H is told from diagnostics", "[driver]") {
  TemporaryFolder folder;
  const std::string header = folder.newPath("a b.h");
  writeFile(header, "");
  const std::string warning = "a.c: In function 'f':\na.c:1:1: warning: w\n... and more\n";
  std::string errors = ".. " + header + "\n" + warning + "Guards may help:\n" + header + "\n";
  CHECK(takeHeaderList(errors) == Words{header});
  CHECK(errors == warning);
}
