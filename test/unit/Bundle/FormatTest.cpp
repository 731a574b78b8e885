#include "tornado/Bundle/Format.h"
#include "tornado/Bundle/CheckData.h"
#include "tornado/Bundle/Envelope.h"
#include "tornado/Bundle/VariantText.h"

#include <catch2/catch.hpp>

using namespace tornado::bundle;
using Catch::Contains;

namespace {

Kernel someKernel() {
  Kernel kernel;
  kernel.prelude = std::string("3:abc\n") + '\0' + "\xff 12 ";
  kernel.pieces = {"start", "end"};
  kernel.variants = {{Variant::Kind::Lanes, 1, {Precondition::WholeLoop}, {1, 0}}};
  kernel.nodes = {{Op::Constant, 64, {none, none, none}, INT64_MIN},
                  {Op::Counter, 32, {none, none, none}, 0},
                  {Op::Mul, 64, {0, 1, none}, 0}};
  kernel.regions = {{}, {Region::Kind::Loop, 0, 0}};
  kernel.costs = {1, 7};
  kernel.nest = {1};
  kernel.arrays = {{.name = "a", .base = 0, .granule = 4}};
  kernel.accesses = {{Access::Kind::Accumulate, Operator::UMax, 0, 1, 2, 4, true, 12}};
  kernel.extents = {{0, 1, 2, true}};
  kernel.results = {{"sum", 0, 8, none}};
  kernel.parameters = {{Parameter::Kind::Origin, 0, 8}};
  kernel.needsDoubles = true;
  return kernel;
}

Bundle bundleOf(const Kernel &kernel = someKernel()) {
  return {{{"scale", "T = float", "a b.c", 11, 0, otherInstances, {8, 0}, "", kernel},
           {"print", "", "a b.c", 20, 1, 0, {}, "it prints", {}}},
          {{"a b.c",
            30,
            0,
            7,
            {{21,
              {8},
              {{Op::ObjectAddress, 64, {none, none, none}, 0}},
              {{Effect::Kind::Free, none, 0, none, {}}},
              {},
              {},
              false}}}}};
}

constexpr Envelope current{"BUNDLE", 2};

} // namespace

TEST_CASE("A bundle reads back as it was written", "[bundle]") {
  std::string text = write(bundleOf());
  Bundle bundle = read(text);
  CHECK(write(bundle) == text);
  REQUIRE(bundle.loops.size() == 2);
  const Loop &loop = bundle.loops[0];
  CHECK(loop.file == "a b.c");
  CHECK(loop.instance == otherInstances);
  const Variant &variant = loop.kernel.variants.at(0);
  CHECK(nameOf(variant) == "lanes");
  CHECK(variant.preconditions == std::vector{Precondition::WholeLoop});
  CHECK(programOf(loop.kernel, variant) == someKernel().prelude + "endstart");
  CHECK(loop.kernel.nodes == someKernel().nodes);
  CHECK(loop.kernel.accesses.at(0).accumulation == Operator::UMax);
  CHECK(loop.kernel.results.at(0).value == none);
  CHECK(loop.kernel.needsDoubles);
  CHECK(bundle.loops[1].refusal == "it prints");
}

TEST_CASE("A loop's variables follow the functions, and may be missing", "[bundle]") {
  Bundle bundle = bundleOf();
  bundle.loops[0].variables = {{"gain", Holding::Pointer, {DataType::Kind::Floating, 8}, 2}};
  std::string text = write(bundle);
  Variable variable = read(text).loops[0].variables.at(0);
  CHECK(variable.name == "gain");
  CHECK(variable.holding == Holding::Pointer);
  CHECK(variable.type == DataType{DataType::Kind::Floating, 8});
  CHECK(variable.address == 2);

  bundle.loops[0].variables[0].address = 3;
  CHECK_THROWS_WITH(read(write(bundle)), Contains("invalid variable"));
}

TEST_CASE("Data for checks has to fit its kernel", "[bundle]") {
  CheckData data;
  data.tracer = "kernel void run() {}";
  data.counters = {{"i", 0, 2, true}};
  data.arrays.resize(1);
  data.accesses.resize(1);
  data.results.resize(1);
  Bundle bundle = bundleOf();
  bundle.loops[0].checkData = write(data);
  CHECK(readCheckData(read(write(bundle)).loops[0]).tracer == data.tracer);

  data.counters[0].step = 3;
  bundle.loops[0].checkData = write(data);
  CHECK_THROWS_WITH(readCheckData(bundle.loops[0]), Contains("does not fit"));
}

TEST_CASE("Bundles are found among other bytes", "[bundle]") {
  std::string text = write(bundleOf());
  CHECK(readEmbedded("before" + text + '\0' + text + "after").size() == 2);
  CHECK(readEmbedded("no bundle").empty());
}

TEST_CASE("A bundle that is cut short is refused", "[bundle]") {
  std::string text = write(bundleOf());
  for (std::size_t size = 0; size < text.size(); ++size)
    REQUIRE_THROWS_AS(read(text.substr(0, size)), FormatError);
}

TEST_CASE("Contents that are cut short are refused under a good checksum", "[bundle]") {
  std::string text = write(bundleOf());
  std::string_view contents = current.open(text);
  for (std::size_t size = 0; size <= contents.find_last_not_of('\n'); ++size)
    REQUIRE_THROWS_AS(read(current.seal(contents.substr(0, size))), FormatError);
}

TEST_CASE("Any changed byte fails the checksum", "[bundle]") {
  std::string text = write(bundleOf());
  for (std::size_t at = text.find('\n') + 1; at < text.size(); ++at) {
    std::string damaged = text;
    damaged[at] ^= 1;
    REQUIRE_THROWS_WITH(read(damaged), Contains("checksum"));
  }
}

TEST_CASE("A newer bundle is refused with both versions", "[bundle]") {
  std::string newer = Envelope{current.kind, 99}.seal(current.open(write(bundleOf())));
  CHECK_THROWS_WITH(read(newer), Contains("has version 99") && Contains("reads version 2"));
}

TEST_CASE("An index that is out of range is refused", "[bundle]") {
  Kernel kernel = someKernel();
  auto refusesPast = [&](Index &index, Index firstInvalid, const char *part) {
    Index valid = index;
    for (Index invalid : {firstInvalid, none - 1}) {
      index = invalid;
      CHECK_THROWS_WITH(read(write(bundleOf(kernel))), Contains(part));
    }
    index = valid;
  };
  refusesPast(kernel.nodes[2].operands[1], 2, "operand");
  refusesPast(kernel.regions[1].parent, 1, "region");
  refusesPast(kernel.regions[1].node, 3, "region");
  refusesPast(kernel.nest[0], 2, "nest");
  refusesPast(kernel.arrays[0].base, 3, "array");
  refusesPast(kernel.accesses[0].array, 1, "access");
  refusesPast(kernel.accesses[0].region, 2, "access");
  refusesPast(kernel.accesses[0].offset, 3, "access");
  refusesPast(kernel.extents[0].bytes, 3, "extent");
  refusesPast(kernel.results[0].value, 3, "result");
  refusesPast(kernel.parameters[0].index, 1, "parameter");
  refusesPast(kernel.variants[0].pieces[0], 2, "variant");
  refusesPast(kernel.variants[0].depth, 2, "variant");
}

TEST_CASE("A kernel needs a variant, and each variant its description", "[bundle]") {
  Kernel kernel = someKernel();
  kernel.variants[0].kind =
      GENERATE(Variant::Kind::Tiles, Variant::Kind::Phases, Variant::Kind::Spans);
  CHECK_THROWS_WITH(read(write(bundleOf(kernel))), Contains("invalid variant"));
  kernel.variants.clear();
  CHECK_THROWS_WITH(read(write(bundleOf(kernel))), Contains("invalid variant"));
}

TEST_CASE("A bundle past a limit is refused with that limit", "[bundle]") {
  Bundle bundle = bundleOf();
  SECTION("size") {
    CHECK_THROWS_WITH(read(current.seal(std::string((256 << 20) + 1, ' '))), Contains("256 MiB"));
  }
  SECTION("a loop's number") {
    bundle.loops[1].site = none;
    CHECK_THROWS_WITH(read(write(bundle)), Contains("1048576 loops"));
  }
  SECTION("a function's number") {
    bundle.functions[0].number = 1 << 20;
    CHECK_THROWS_WITH(read(write(bundle)), Contains("1048576 loops or functions"));
  }
  SECTION("nesting") {
    std::vector<Node> &nodes = bundle.functions[0].guards[0].nodes;
    for (Index last = 0; nodes.size() < 256; ++last)
      nodes.push_back({Op::Add, 64, {0, last, none}, 0});
    CHECK_NOTHROW(read(write(bundle)));
    nodes.push_back({Op::Add, 64, {0, 255, none}, 0});
    CHECK_THROWS_WITH(read(write(bundle)), Contains("256 levels"));
  }
}

TEST_CASE("A guard's loads must be among its nodes", "[bundle]") {
  Bundle bundle = bundleOf();
  bundle.functions[0].guards[0].loadsItMayChange = {{1, 0}};
  CHECK_THROWS_WITH(read(write(bundle)), Contains("invalid load"));
}

TEST_CASE("An unknown operation is refused", "[bundle]") {
  Kernel kernel = someKernel();
  kernel.nodes[2].op = static_cast<Op>(static_cast<int>(Op::Last) + 1);
  CHECK_THROWS_WITH(read(write(bundleOf(kernel))), Contains("enumerator"));
}
