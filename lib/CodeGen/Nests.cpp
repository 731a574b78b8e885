// The variants of a plain nest. They differ in how they give its iterations to work-items.
#include "ControlFlow.h"
#include "Frame.h"
#include "State.h"
#include "tornado/Support/Text.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;

namespace tornado {

static constexpr const char *clearBins = R"(  local ${type} ${bins}[${count} * BANKS + !${count}];
  if (${count}) {
    EACH_BIN(${count} * BANKS)
      ${bins}[at] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
)";

static constexpr const char *addUpBins = R"(  if (${count}) {
    barrier(CLK_LOCAL_MEM_FENCE);
    EACH_BIN(${count}) {
      ${type} sum = 0;
      for (int bank = 0; bank < BANKS; ++bank)
        sum = ${sum};
      if (sum != 0)
        ${add}((global ${type} *)(${buffer} + ${origin} + ${low}) + at, sum);
    }
  }
)";

PrintedVariants FramePrinter::nest(Function &body, Function *crew, unsigned depth) {
  StatementPrinter statements(program, body, program.names, counters, {});
  std::string iteration = head("iteration", depth) + printBody(body, statements) + "}\n\n";
  std::optional<LaneValues> laneValues =
      depth == counters.size() ? findLaneValues(code, body) : std::nullopt;
  kernel.hasLockstep = laneValues.has_value();
  std::string lockstep = laneValues ? lockstepFunction(body, std::move(*laneValues)) : "";
  std::string together = crew ? crewFunction(*crew) : "";
  std::string start = kernelStart() + binLoops(clearBins), end = binLoops(addUpBins);
  end += kernelEnd();

  PrintedVariants variants;
  auto add = [&](VariantKind kind, std::vector<std::string> functions, const std::string &frame) {
    functions.insert(functions.end(), {start, frame, end});
    variants.push_back({kind, depth, std::move(functions)});
  };
  // A work-item keeps the value that it met last, or first, so it has to take those in order.
  bool needsOrder = hasState(code) || any_of(kernel.arrays, [](const bundle::Array &array) {
                      return array.storage == bundle::Storage::Scratch;
                    });
  constexpr unsigned axes = 3;
  constexpr const char *awaitStores = "  AWAIT_STORES();\n";
  std::string single = call("iteration", depth, 6);

  add(VariantKind::Fine, {iteration}, fine(depth));
  if (depth == 1 && kernel.hasLockstep)
    add(VariantKind::Lanes, {iteration, lockstep}, strided());
  if (depth > 1 && depth <= axes && !hasState(code))
    add(VariantKind::Spans, {iteration}, spanning(depth));
  if (crew)
    add(VariantKind::Crews, {together}, inCrews(depth));
  add(VariantKind::Coarse, {iteration}, coarse(depth, "", single));
  if (kernel.hasLockstep)
    add(VariantKind::CoarseLanes, {iteration, lockstep},
        coarse(depth, runInLanes(depth), single) + awaitStores);
  if (depth > 1 && !needsOrder)
    add(VariantKind::Squares, {iteration}, blocked(depth));
  if (crew && kernel.crew.hasLanes)
    add(VariantKind::Sweep, {together},
        coarse(depth, "", call("together", depth, 6, ", 0, true, 0")) + awaitStores);
  return variants;
}

/// Each lane has its own counter, stamp and state.
std::string FramePrinter::lockstepFunction(Function &body, LaneValues laneValues) {
  program.require("lanes");
  std::vector<std::string> places = counters;
  places.back() = '(' + places.back() + " + lane * LANE_STRIDE)";
  StatementPrinter statements(program, body, program.names, places, {}, std::move(laneValues));
  return head("lockstep", counters.size()) +
         "#define stamp (stamp + lane * LANE_STRIDE)\n#define s (s + lane)\n" +
         printBody(body, statements) + "#undef stamp\n#undef s\n}\n\n";
}

std::string FramePrinter::crewFunction(Function &body) {
  program.require("lanes");
  StatementPrinter statements(program, body, program.names, counters, {},
                              findMemberValues(body).value_or(LaneValues()));
  return head("together", counters.size(), ", counter_t member, bool leads, local long *room") +
         printBody(body, statements) + "}\n\n";
}

std::string FramePrinter::fine(unsigned depth) {
  program.require("for each");
  std::string text;
  for (unsigned level = 0; level < depth; ++level)
    text += std::string(2 + 2 * level, ' ') + "FOR_EACH(" + counters[level] + ", AXIS_" +
            std::to_string(level) + ", " + counts[level] + ")\n";
  return text + call("iteration", depth, 2 + 2 * depth);
}

/// Each work-item takes SPAN neighbours along the second axis, which often share what they load.
std::string FramePrinter::spanning(unsigned depth) const {
  std::string places, inside, lastInside;
  for (unsigned level = 0; level < depth; ++level) {
    auto expand = [&](const char *pattern) {
      return fill(pattern, {{"counter", counters[level]},
                            {"level", std::to_string(level)},
                            {"count", counts[level]},
                            {"and", level ? " && " : ""}});
    };
    places += expand("      counter_t ${counter} = PLACE(AXIS_${level}, at);\n");
    inside += expand("${and}${counter} >= 0 && ${counter} < (counter_t)${count}");
    lastInside += expand("${and}PLACE(AXIS_${level}, 0) >= 0 && PLACE(AXIS_${level}, SPAN - 1) < "
                         "(counter_t)${count}");
  }
  return "  if (" + lastInside + ") {\n#pragma unroll\n    for (int at = 0; at < SPAN; ++at) {\n" +
         places + call("iteration", depth, 6) +
         "    }\n  } else {\n#pragma unroll 1\n    for (int at = 0; at < SPAN; ++at) {\n" + places +
         "      if (" + inside + ")\n" + call("iteration", depth, 8) + "    }\n  }\n";
}

/// Each work-item takes LANES iterations, to have more loads under way. They are a group's width
/// apart, or neighbours if their elements are narrow.
std::string FramePrinter::strided() const {
  return fill(
      R"(  for (counter_t at = get_group_id(0) * get_local_size(0) * LANES + get_local_id(0) * (LANE_STRIDE == 1 ? LANES : 1), once = 1;
       at < (counter_t)${count} && once; at += get_global_size(0) * LANES, once = !ONE_EACH) {
    counter_t ${counter} = at;
    if (at + (LANES - 1) * LANE_STRIDE < (counter_t)${count})
${lockstep}    else
#pragma unroll 1
      for (; ${counter} < (counter_t)${count}; ${counter} += LANE_STRIDE)
${iteration}  }
)",
      {{"count", counts[0]},
       {"counter", counters[0]},
       {"lockstep", call("lockstep", 1, 6)},
       {"iteration", call("iteration", 1, 8)}});
}

/// Each work-item takes a block of consecutive iterations, in runs of the innermost loop. The call
/// `single` takes each iteration of a run that `lanes` has left.
std::string FramePrinter::coarse(unsigned depth, const std::string &lanes,
                                 const std::string &single) const {
  return fill(
      R"(  long total = ${total}, block = ((total - 1) / (get_global_size(0) * LANES) + 1) * LANES;
  for (long at = get_global_id(0) * block, end = min(at + block, total); at < end;) {
    long row = at / ${count};
    counter_t first = at - row * ${count}, last = min(${count}, first + end - at), ${counter} = first;
${outer}${lanes}    for (; ${counter} < last; ++${counter})
${single}    at += last - first;
  }
)",
      {{"total", join(ArrayRef(counts).take_front(depth), " * ")},
       {"count", counts[depth - 1]},
       {"outer", splitRow(ArrayRef(counters).take_front(depth - 1), counts)},
       {"counter", counters[depth - 1]},
       {"lanes", lanes},
       {"single", single}});
}

std::string FramePrinter::runInLanes(unsigned depth) const {
  return fill(
      R"(    for (; ${counter} <= last - LANES; ${counter} += LANES)
${lockstep}    // The last lanes end with the run, and those that repeat an iteration do not count it again.
    if (OVERLAPS && ${counter} > first && ${counter} < last) {
      const int repeated = ${counter} + LANES - last;
      ${counter} -= repeated;
${keep}${lockstep}${restore}      ${counter} = last;
    }
)",
      {{"counter", counters[depth - 1]},
       {"lockstep", call("lockstep", depth, 6)},
       {"keep", hasState(code)
                    ? "      state_t kept[LANES];\n      EACH_LANE kept[lane] = s[lane];\n"
                    : ""},
       {"restore",
        hasState(code) ? "      EACH_LANE if (lane < repeated) s[lane] = kept[lane];\n" : ""}});
}

/// Each work-item takes squares of the last two loops, which stay in the cache along both. It
/// takes those in unrolled patches, whose loads and stores can each be short vectors.
std::string FramePrinter::blocked(unsigned depth) const {
  ArrayRef<std::string> outer = ArrayRef(counts).take_front(depth - 2);
  return fill(
      R"(  const long across = (${columns} - 1) / SPAN + 1, down = (${rows} - 1) / SPAN + 1;
  const long total = ${outerTotal}down * across, block = (total - 1) / get_global_size(0) + 1;
  for (long at = get_global_id(0) * block, end = min(at + block, total); at < end; ++at) {
    long left = at % across * SPAN, top = at / across % down * SPAN, row = at / across / down;
${outer}    const counter_t bottom = min(top + SPAN, ${rows}), right = min(left + SPAN, ${columns});
    for (counter_t upper = top; upper < bottom; upper += PATCH) {
      counter_t first = left;
      if (PATCH > 1) {
#pragma clang loop vectorize(disable)
        for (; upper + PATCH <= bottom && first + PATCH <= right; first += PATCH)
#pragma unroll
          for (int within = 0; within < PATCH * PATCH; ++within) {
            counter_t ${y} = upper + within / PATCH, ${x} = first + within % PATCH;
${patchCall}          }
      }
      for (counter_t ${y} = upper; ${y} < min(upper + PATCH, bottom); ++${y})
        for (counter_t ${x} = first; ${x} < right; ++${x})
${call}    }
  }
)",
      {{"outerTotal", join(outer, " * ") + (outer.empty() ? "" : " * ")},
       {"outer", splitRow(ArrayRef(counters).take_front(depth - 2), counts)},
       {"rows", counts[depth - 2]},
       {"columns", counts[depth - 1]},
       {"y", counters[depth - 2]},
       {"x", counters[depth - 1]},
       {"patchCall", call("iteration", depth, 12)},
       {"call", call("iteration", depth, 10)}});
}

/// Where crews wait for each other, those past the end repeat the last iteration and store nothing.
std::string FramePrinter::inCrews(unsigned depth) const {
  return fill(
      R"(  local long room[CREW > WARP ? GROUP : 1];
  const long total = ${total}, own = ACROSS ? get_local_id(0) % APART : get_local_id(0) / CREW;
  for (long at = get_group_id(0) * (GROUP / CREW); at + (ACROSS ? 0 : own) < total; at += get_num_groups(0) * (GROUP / CREW)) {
    long row = min(at + own, total - 1);
${counters}${call}  }
)",
      {{"total", join(counts, " * ")},
       {"counters", splitRow(counters, counts)},
       {"call", call("together", depth, 4, ", MEMBER, MEMBER == 0 && at + own < total, room")}});
}

} // namespace tornado
