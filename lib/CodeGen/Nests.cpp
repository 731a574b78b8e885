// The variants of a plain nest. They differ in how they give its iterations to work-items.
#include "ControlFlow.h"
#include "Skeleton.h"
#include "State.h"

using namespace llvm;

namespace tornado {

constexpr const char *ofMember = ", counter_t member, bool leads, local long *room";

PrintedVariants VariantPrinter::nest(Function &body, Function *crew, unsigned depth) {
  std::string iteration = function("iteration", body, depth), lockstep, together;
  std::optional<LaneValues> laneValues =
      depth == counters.size() ? findLaneValues(code, body) : std::nullopt;
  kernel.hasLockstep = laneValues.has_value();
  if (laneValues || crew)
    program.require("lanes");
  if (laneValues)
    lockstep = lockstepFunction(body, std::move(*laneValues));
  if (crew)
    together = function("together", *crew, depth, ofMember,
                        findMemberValues(*crew).value_or(LaneValues()));

  // A work-item keeps the value that it met last, or first, so it has to take those in order.
  bool needsOrder = hasState(code) || any_of(kernel.arrays, [](const bundle::Array &array) {
                      return array.storage == bundle::Storage::Scratch;
                    });
  constexpr unsigned axes = 3;
  PrintedVariants variants;
  auto addIf = [&](bool isPossible, VariantKind kind, std::vector<std::string> functions) {
    if (isPossible)
      variants.emplace_back(kind, depth, std::move(functions));
  };
  addIf(true, VariantKind::Fine, {iteration});
  addIf(depth == 1 && kernel.hasLockstep, VariantKind::Lanes, {iteration, lockstep});
  addIf(depth > 1 && depth <= axes && !hasState(code), VariantKind::Spans, {iteration});
  addIf(crew, VariantKind::Crews, {together});
  addIf(true, VariantKind::Coarse, {iteration});
  addIf(kernel.hasLockstep, VariantKind::CoarseLanes, {iteration, lockstep});
  addIf(depth > 1 && !needsOrder, VariantKind::Squares, {iteration});
  addIf(crew && kernel.crew.hasLanes, VariantKind::Sweep, {together});
  return variants;
}

/// Each lane has its own counter, stamp and state.
std::string VariantPrinter::lockstepFunction(Function &body, LaneValues laneValues) {
  std::vector<std::string> places = counters;
  places.back() = '(' + places.back() + " + lane * LANE_STRIDE)";
  StatementPrinter statements(program, body, program.names, places, {}, std::move(laneValues));
  return head("lockstep", counters.size()) +
         "#define stamp (stamp + lane * LANE_STRIDE)\n#define s (s + lane)\n" +
         printBody(body, statements) + "#undef stamp\n#undef s\n}\n\n";
}

PrintedVariant VariantPrinter::lookahead(Function &body) {
  return {VariantKind::Lookahead,
          unsigned(counters.size()),
          {macro("PASSED_VALUES", std::to_string(kernel.lookahead.passedValues)) +
           helperText("lookahead") + function("looking_ahead", body, counters.size(), ofMember)}};
}

PrintedVariants VariantPrinter::wavefront(Function &body) {
  program.expose(bundle::Parameter::Kind::Launch, "LAUNCH");
  if (hasState(code)) {
    program.expose(bundle::Parameter::Kind::Launches, "LAUNCHES");
    program.expose(bundle::Parameter::Kind::Waiting, "WAITING");
  }
  std::string functions =
      function("iteration", body, 2) + helperText("wavefront") +
      helperText(hasState(code) ? "wavefront with state" : "wavefront without state");
  return {{VariantKind::Wavefront, 0, {functions}}, {VariantKind::CoarseWavefront, 0, {functions}}};
}

} // namespace tornado
