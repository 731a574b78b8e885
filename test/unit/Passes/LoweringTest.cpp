#include "Examples.h"
#include "TestLoop.h"

#include "tornado/Transforms/Lowering.h"

#include <catch2/catch.hpp>

#include <set>

using namespace tornado;

namespace {

/// A function with these parameters and variables, whose marked loop has this body.
std::string loopWith(const std::string &body) {
  return "struct scale { float factor; };\n"
         "float f(int n, float *x, float *y, const struct scale *by, int *where) {\n"
         "  float value = 0;\n  int place = 0;\n"
         "#pragma tornado parallel\n  for (int i = 0; i < n; i++) {" +
         body + "}\n  *where = place;\n  return value;\n}\n";
}

std::optional<Reason> refusalOf(const std::string &body) {
  try {
    TestLoop(loopWith(body)).lower();
  } catch (const Refusal &refusal) {
    return refusal.reason;
  }
  return std::nullopt;
}

const StateField &fieldNamed(const LoopCode &code, const std::string &name) {
  auto field = std::ranges::find(code.state, name, &StateField::name);
  REQUIRE(field != code.state.end());
  return *field;
}

} // namespace

TEST_CASE("A value that all iterations load is no array of the kernel", "[passes]") {
  TestLoop loop(loopWith("y[i] = by->factor * x[i];"));
  std::set<std::string> names;
  for (const bundle::Array &array : loop.lower().kernel.arrays)
    names.insert(array.name);
  CHECK(names == std::set<std::string>{"x", "y"});
}

TEST_CASE("An accumulation is a reduction, and a scan if its running value is used", "[passes]") {
  TestLoop sum(examples::sum), runningSum(examples::runningSum);
  const LoopCode &reduction = sum.lower(), &scan = runningSum.lower();
  CHECK(fieldNamed(reduction, "total").kind == StateField::Kind::Reduction);
  CHECK_FALSE(fieldNamed(reduction, "total").isScanned);
  CHECK(reduction.kernel.carried == bundle::Carried::Nothing);
  CHECK(fieldNamed(scan, "total").isScanned);
  CHECK(scan.kernel.carried == bundle::Carried::Scan);
}

TEST_CASE("An index follows its extreme, and the comparison says which of two wins", "[passes]") {
  std::string comparison = GENERATE(">", ">=");
  TestLoop loop(loopWith("if (x[i] " + comparison + " value) value = x[i], place = i;"));
  const LoopCode &code = loop.lower();
  const StateField &key = fieldNamed(code, "value"), &follower = fieldNamed(code, "place");
  CHECK(key.kind == StateField::Kind::Key);
  CHECK(key.op == bundle::Operator::SMax);
  CHECK(key.isStrict == (comparison == ">"));
  CHECK(follower.kind == StateField::Kind::Follower);
  CHECK(follower.stamp == key.stamp);
}

TEST_CASE("The nest ends at a loop that carries a value", "[passes]") {
  CHECK(TestLoop(examples::transpose).lower().nest.size() == 2);
  CHECK(TestLoop(examples::product).lower().nest.size() == 2);
  CHECK(TestLoop(examples::rowSums).lower().nest.size() == 1);
}

TEST_CASE("A loop that needs its order is refused with the reason", "[passes]") {
  CHECK(refusalOf("x[i + 1] = x[i] * 2;") == Reason::Dependence);
  CHECK(refusalOf("value = value * x[i] + y[i];") == Reason::Dependence);
  CHECK_FALSE(refusalOf("x[2 * i + 1] = x[2 * i] * 2;"));
}

TEST_CASE("A contraction is cut into what a row and a column give", "[passes]") {
  TestLoop loop(examples::product);
  LoopCode &code = loop.lower();
  REQUIRE(loop.lowering().makeTileParts(code));
  REQUIRE(code.kernel.tiled.inputs.size() == 2);
  CHECK(code.kernel.tiled.inputs[0].isColumn != code.kernel.tiled.inputs[1].isColumn);
  CHECK(code.kernel.tiled.carriedBytes == sizeof(float));
  CHECK(code.kernel.product.left != bundle::none);

  TestLoop other(examples::rowSums);
  CHECK_FALSE(other.lowering().makeTileParts(other.lower()));
}

TEST_CASE("A crew shares an inner sum, but no recurrence", "[passes]") {
  TestLoop loop(examples::rowSums);
  LoopCode &code = loop.lower();
  REQUIRE(loop.lowering().makeCrewBody(code));
  CHECK(code.kernel.crew.loops.size() == 1);

  TestLoop horner(
      loopWith("float p = 0; for (int j = 0; j < n; j++) p = p * y[i] + x[j]; y[i] = p;"));
  CHECK_FALSE(horner.lowering().makeCrewBody(horner.lower()));
}

TEST_CASE("Sibling loops are phases around their scratch array", "[passes]") {
  TestLoop loop(examples::scratchRows);
  LoopCode &code = loop.lower();
  REQUIRE(loop.lowering().makePhasedBody(code));
  const bundle::PhasedVariant &phased = code.kernel.phased;
  REQUIRE(phased.loops.size() == 3);
  CHECK(phased.loops[1].freedom == bundle::TreeLoop::Freedom::Independent);
  CHECK(phased.loops[2].freedom == bundle::TreeLoop::Freedom::Independent);
  REQUIRE(phased.scratch.size() == 1);
  CHECK(phased.scratch[0].name == "row");
}
