#include "Examples.h"
#include "TestLoop.h"

#include "tornado/Bundle/VariantText.h"

#include <catch2/catch.hpp>

#include <sstream>

using namespace tornado;

static std::string variantNamesOf(const char *code) {
  std::string names;
  const bundle::Loop loop = TestLoop(code).compile();
  for (const bundle::Variant &variant : loop.kernel.variants)
    names += (names.empty() ? "" : " ") + nameOf(variant);
  return names;
}

TEST_CASE("A loop has the variants that its structure allows", "[passes]") {
  CHECK(variantNamesOf(examples::axpy) == "fine lanes coarse coarse-lanes");
  CHECK(variantNamesOf(examples::runningSum) == "scan chained-scan coarse-scan");
  CHECK(variantNamesOf(examples::transpose) ==
        "fine fine-2d spans-2d coarse coarse-2d coarse-lanes-2d squares-2d");
  CHECK_THAT(variantNamesOf(examples::product), Catch::Contains("tiles coarse-tiles"));
}

TEST_CASE("A variant has one kernel to run, and no alternatives but for its arrays", "[passes]") {
  const bundle::Kernel kernel =
      TestLoop(GENERATE(examples::axpy, examples::sum, examples::runningSum, examples::transpose,
                        examples::rowSums, examples::product, examples::scratchRows))
          .compile()
          .kernel;
  for (const bundle::Variant &variant : kernel.variants) {
    INFO(nameOf(variant));
    std::istringstream source(programOf(kernel, variant).substr(kernel.prelude.size()));
    unsigned runs = 0;
    for (std::string line; std::getline(source, line);) {
      runs += line.find("void run(") != std::string::npos;
      if (line.find("#if") != std::string::npos)
        CHECK_THAT(line, Catch::Matches(R"( *#if ([A-Z]+_\d+|IS_DENSE\(\d+\)))"));
    }
    CHECK(runs == 1);
  }
}

TEST_CASE("What variants have in common is stored once", "[passes]") {
  std::string stored = storedTextOf(TestLoop(examples::axpy).compile().kernel);
  for (const char *part : {"void iteration(", "void lockstep("}) {
    REQUIRE(stored.find(part) != std::string::npos);
    CHECK(stored.find(part) == stored.rfind(part));
  }
}
