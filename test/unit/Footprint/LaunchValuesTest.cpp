#include "Footprint/LaunchValues.h"

#include <catch2/catch.hpp>

using namespace tornado::runtime;
namespace bundle = tornado::bundle;

namespace {

/// Adds a parameter that is loaded from a place in an object.
bundle::Index addField(bundle::Kernel &kernel, bundle::Index object, std::int64_t offset,
                       std::uint8_t bits) {
  using bundle::none;
  auto next = bundle::Index(kernel.nodes.size());
  kernel.nodes.push_back({bundle::Op::Constant, 64, {none, none, none}, offset});
  kernel.nodes.push_back({bundle::Op::Add, 64, {object, next, none}});
  kernel.nodes.push_back({bundle::Op::Load, bits, {next + 1, none, none}});
  kernel.parameters.push_back({bundle::Parameter::Kind::Node, next + 2, bits / 8U});
  return next + 2;
}

} // namespace

TEST_CASE("a run of fields has no gap, and stays within one object") {
  bundle::Kernel kernel;
  kernel.nodes.assign(2, {bundle::Op::ObjectAddress});
  const bundle::Index second = addField(kernel, 0, 4, 32), first = addField(kernel, 0, -4, 64);
  const bundle::Index pastGap = addField(kernel, 0, 9, 8), other = addField(kernel, 1, 10, 16);

  const LaunchValues values(kernel);
  REQUIRE(values.runs.size() == 1);
  const FieldRun &run = values.runs[0];
  CHECK(run.start.base == 0);
  CHECK(run.start.offset == -4);
  CHECK(run.bytes == 12);
  REQUIRE(run.fields.size() == 2);
  CHECK(run.fields[0].node == first);
  CHECK(run.fields[1].node == second);
  CHECK(run.fields[1].offset == 8);
  CHECK(values.singles == std::vector{pastGap, other});
}
