#include "Frame.h"

#include "ControlFlow.h"
#include "State.h"
#include "tornado/Support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace llvm;
using tornado::bundle::Storage;
using Field = tornado::bundle::Parameter::Kind;

namespace tornado {

static std::string bufferOf(Index array) { return "buffer" + std::to_string(array); }

FramePrinter::FramePrinter(Program &program)
    : program(program), code(program.code), kernel(code.kernel) {
  for (BasicBlock *header : code.nest) {
    counts.push_back(program.parameter(Field::Count, counters.size()));
    counters.push_back(program.names.take(code.loops[header].counter->getName().split('.').first));
  }
  for (auto [index, array] : enumerate(kernel.arrays))
    addArray(index, array);
  if (code.outlined.isWorkItem)
    return;
  sliceMacros =
      "#define SKIPPED (SLICED ? (counter_t)" + program.parameter(Field::Skipped, 0) + " : 0)\n";
  if (hasState(code))
    sliceMacros +=
        "#define STAMP_BASE (SLICED ? " + program.parameter(Field::StampBase, 0) + " : 0)\n";
}

void FramePrinter::addArray(Index index, const bundle::Array &array) {
  std::string pointer = "global " + memoryTypeName(program.elementTypes[index]) + " *",
              address = bufferOf(index);
  if (array.storage == Storage::Private) {
    program.require("item");
    address = "work + " + program.parameter(Field::Side, index) + " + item() * " +
              program.parameter(Field::SideSize, index);
  }
  if (array.storage != Storage::Rows)
    address += " + " + program.parameter(Field::Origin, index);
  // `restrict` would let a compiler keep an element in a register across a barrier.
  bool changesAtBarriers = code.hasBarriers && any_of(kernel.accesses, [&](auto &access) {
                             return access.array == index && access.writes();
                           });
  std::string qualifier = changesAtBarriers ? "" : "RESTRICT ";
  buffers += ", global char *" + qualifier + bufferOf(index);
  bufferNames += ", " + bufferOf(index);
  arrayParameters += ", " + pointer + (array.storage == Storage::Shared ? qualifier : "") +
                     program.arrayNames[index];
  arrayNames += ", " + program.arrayNames[index];
  arrayArguments += ", (" + pointer + ")(" + address + ')';
  if (array.mayHaveBins) {
    binParameters +=
        ", local " + typeName(program.elementTypes[index]) + " *bins" + std::to_string(index);
    binArguments += ", bins" + std::to_string(index) + " + (OWN_BANK - " +
                    program.parameter(Field::Low, index) + " / " +
                    std::to_string(program.elementTypes[index]->getPrimitiveSizeInBits() / 8) +
                    " * BANKS)";
  }
}

std::string FramePrinter::signature(const char *qualifiers, const char *name, unsigned depth,
                                    const std::string &more) const {
  std::string parameters = "PARAMETERS, global char *work" + arrayParameters + binParameters;
  for (const std::string &counter : ArrayRef(counters).take_front(depth))
    parameters += ", counter_t " + counter;
  return qualifiers + std::string(" void ") + name + '(' + parameters + ", long stamp" +
         (hasState(code) ? ", state_t *s" : "") + more + ") {\n";
}

std::string FramePrinter::head(const char *name, unsigned depth, const char *more) const {
  std::string text = signature("INLINE", name, depth, more);
  if (!code.outlined.isWorkItem)
    text += "  " + counters[0] + " += SKIPPED;\n";
  return hasState(code) ? text + "  stamp += STAMP_BASE;\n" : text;
}

std::string FramePrinter::rank(ArrayRef<std::string> places) const {
  std::string text = "(long)" + places[0];
  for (unsigned level = 1; level < places.size(); ++level)
    text = formatv(level > 1 ? "({0}) * {1} + {2}" : "{0} * {1} + {2}", text, counts[level],
                   places[level])
               .str();
  return text + " + 1";
}

std::string FramePrinter::call(const char *name, unsigned depth, unsigned indent,
                               const char *more) const {
  ArrayRef<std::string> places = ArrayRef(counters).take_front(depth);
  return std::string(indent, ' ') + name + "(ARRAYS" + binArguments + ", " + join(places, ", ") +
         ", " + rank(places) + (hasState(code) ? ", s" : "") + more + ");\n";
}

/// Each lane has its own counter, stamp and state.
std::string FramePrinter::lockstepFunction(Function &body, LaneValues laneValues) {
  program.require("lanes");
  std::vector<std::string> places = counters;
  places.back() = '(' + places.back() + " + lane * LANE_STRIDE)";
  StatementPrinter statements(program, body, program.names, places, {}, std::move(laneValues));
  return "#if LANES > 1 && !TOGETHER\n" + head("lockstep", counters.size()) +
         "#define stamp (stamp + lane * LANE_STRIDE)\n#define s (s + lane)\n" +
         printBody(body, statements) + "#undef stamp\n#undef s\n}\n#endif\n\n";
}

std::string FramePrinter::crewFunction(Function &body) {
  program.require("lanes");
  StatementPrinter statements(program, body, program.names, counters, {},
                              findMemberValues(body).value_or(LaneValues()));
  return "#if TOGETHER\n" +
         head("together", counters.size(), ", counter_t member, bool leads, local long *room") +
         printBody(body, statements) + "}\n#endif\n\n";
}

std::string FramePrinter::run(Function &body, Function *crew, unsigned depth) {
  StatementPrinter statements(program, body, program.names, counters, {});
  std::string text = head("iteration", depth) + printBody(body, statements) + "}\n\n";
  std::optional<LaneValues> laneValues =
      depth == counters.size() ? findLaneValues(code, body) : std::nullopt;
  kernel.hasLockstep = laneValues.has_value();
  if (laneValues)
    text += lockstepFunction(body, std::move(*laneValues));
  if (crew)
    text += crewFunction(*crew);

  text += kernelStart();
  text += binLoops(R"(  local ${type} ${bins}[${count} * BANKS + !${count}];
#if ${count}
  EACH_BIN(${count} * BANKS)
    ${bins}[at] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
)");
  text +=
      depth > 1 && !hasState(code) ? "#if COARSE && SPAN > 1\n" + blocked(depth) + "#elif" : "#if";
  text += " COARSE\n" + coarse(depth, kernel.hasLockstep, crew);
  if (crew)
    text += "#elif TOGETHER\n" + inCrews(depth);
  if (depth == 1 && kernel.hasLockstep)
    text += "#elif LANES > 1\n" + strided();
  if (depth > 1 && !hasState(code))
    text += "#elif SPAN > 1\n" + spanning(depth);
  text += "#else\n" + fine(depth) + "#endif\n";
  text += binLoops(R"(#if ${count}
  barrier(CLK_LOCAL_MEM_FENCE);
  EACH_BIN(${count}) {
    ${type} sum = 0;
    for (int bank = 0; bank < BANKS; ++bank)
      sum = ${sum};
    if (sum != 0)
      ${add}((global ${type} *)(${buffer} + ${origin} + ${low}) + at, sum);
  }
#endif
)");
  return text + kernelEnd();
}

std::string FramePrinter::kernelStart() const {
  std::string text = "kernel void run(GIVEN, global char *work" + buffers +
                     (hasState(code) ? " AND_RESULTS" : "") + ") {\n  TAKE_PARAMETERS;\n";
  if (hasState(code))
    text += "  local state_t shared[GROUP];\n  state_t s[LANES];\n  for (int lane = 0; lane < "
            "LANES; ++lane)\n    s[lane] = start(PASS);\n";
  return text;
}

std::string FramePrinter::kernelEnd() {
  std::string text;
  if (hasState(code))
    text += fill(R"(  for (int lane = 1; lane < LANES; ++lane)
    combine(s, s[lane]);
  long group = (get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0);
  long groups = get_num_groups(0) * get_num_groups(1) * get_num_groups(2);
  leave_partial(s, shared, work + ${partials}, groups, group);
#if FINISHES
  local int is_last;
  if (is_last_group((global uint *)(work + ${arrivals}), groups, &is_last)) {
    // The fault goes along.
    if (PLACE_IN_GROUP == 0)
      *(global ulong *)results = *(volatile global uint *)work;
    store_results(PASS, work, results, groups, shared);
  }
#endif
)",
                 {{"partials", program.parameter(Field::Partials, 0)},
                  {"arrivals", program.parameter(Field::Arrivals, 0)}});
  return text + "}\n";
}

/// The pattern for each array that a group may count in its own memory first.
std::string FramePrinter::binLoops(const char *pattern) {
  std::string text;
  for (auto [index, array] : enumerate(kernel.arrays)) {
    if (!array.mayHaveBins)
      continue;
    program.require("group");
    program.require("bins");
    text += fill(pattern,
                 {{"type", typeName(program.elementTypes[index])},
                  {"bins", "bins" + std::to_string(index)},
                  {"count", switchFor("BINS", index)},
                  {"sum", combination(bundle::Operator::Add, program.elementTypes[index], "sum",
                                      "bins" + std::to_string(index) +
                                          "[at * BANKS + (at + bank) % BANKS]")},
                  {"add", program.atomicUpdate(bundle::Operator::Add, program.elementTypes[index])},
                  {"buffer", bufferOf(index)},
                  {"origin", program.parameter(Field::Origin, index)},
                  {"low", program.parameter(Field::Low, index)}});
  }
  return text;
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

std::string splitRow(ArrayRef<std::string> counters, ArrayRef<std::string> counts) {
  std::string text;
  for (unsigned level = counters.size(); level-- > 0;)
    text += fill(level ? "    counter_t ${counter} = row % ${count};\n    row /= ${count};\n"
                       : "    counter_t ${counter} = row;\n",
                 {{"counter", counters[level]}, {"count", counts[level]}});
  return text;
}

/// Each work-item takes a block of consecutive iterations, in runs of the innermost loop.
std::string FramePrinter::coarse(unsigned depth, bool hasLockstep, bool hasCrew) const {
  std::string lockstep = R"(#if LANES > 1 && !TOGETHER
    for (; ${counter} <= last - LANES; ${counter} += LANES)
${lockstep}#if OVERLAPS
    // The last lanes end with the run, and those that repeat an iteration do not count it again.
    if (${counter} > first && ${counter} < last) {
      const int repeated = ${counter} + LANES - last;
      ${counter} -= repeated;
${keep}${lockstep}${restore}      ${counter} = last;
    }
#endif
#endif
)";
  std::string single = call("iteration", depth, 6);
  if (hasCrew)
    single = "#if TOGETHER\n" + call("together", depth, 6, ", 0, true, 0") + "#else\n" + single +
             "#endif\n";
  return fill(
      R"(  long total = ${total}, block = ((total - 1) / (get_global_size(0) * LANES) + 1) * LANES;
  for (long at = get_global_id(0) * block, end = min(at + block, total); at < end;) {
    long row = at / ${count};
    counter_t first = at - row * ${count}, last = min(${count}, first + end - at), ${counter} = first;
${outer})" +
          (hasLockstep ? lockstep : "") + R"(    for (; ${counter} < last; ++${counter})
${call}    at += last - first;
  }
)" + (hasLockstep || hasCrew ? "  AWAIT_STORES();\n" : ""),
      {{"total", join(ArrayRef(counts).take_front(depth), " * ")},
       {"count", counts[depth - 1]},
       {"outer", splitRow(ArrayRef(counters).take_front(depth - 1), counts)},
       {"counter", counters[depth - 1]},
       {"lockstep", call("lockstep", depth, 6)},
       {"keep", hasState(code)
                    ? "      state_t kept[LANES];\n      EACH_LANE kept[lane] = s[lane];\n"
                    : ""},
       {"restore",
        hasState(code) ? "      EACH_LANE if (lane < repeated) s[lane] = kept[lane];\n" : ""},
       {"call", single}});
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
#if PATCH > 1
#pragma clang loop vectorize(disable)
      for (; upper + PATCH <= bottom && first + PATCH <= right; first += PATCH)
#pragma unroll
        for (int within = 0; within < PATCH * PATCH; ++within) {
          counter_t ${y} = upper + within / PATCH, ${x} = first + within % PATCH;
${call}        }
#endif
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

std::string FramePrinter::tracer(Function &body, unsigned depth) {
  constexpr const char *parameter = ", global trace_t *trace";
  SaveAndRestore tracing(program.isTracing, true);
  StatementPrinter statements(program, body, program.names, counters, {});
  return head("traced", depth, parameter) + printBody(body, statements) +
         fill(R"(}

kernel void run(GIVEN, global char *work${buffers}${parameter}) {
  TAKE_PARAMETERS;
${state}${bins}  EACH_TRACED(at, ${total}) {
    long row = at;
${counters}${call}  }
}
)",
              {{"buffers", buffers},
               {"parameter", parameter},
               {"state", hasState(code) ? "  state_t s[1];\n  s[0] = start(PASS);\n" : ""},
               {"bins", binLoops("  local ${type} ${bins}[1];\n")},
               {"total", join(ArrayRef(counts).take_front(depth), " * ")},
               {"counters", splitRow(ArrayRef(counters).take_front(depth), counts)},
               {"call", call("traced", depth, 4, ", trace")}});
}

std::string FramePrinter::merge() {
  std::string loops;
  for (auto [index, array] : enumerate(kernel.arrays)) {
    if (array.storage != Storage::Scratch && !array.wantsPartialSums)
      continue;
    program.require("fail");
    auto field = [&, number = index](Field kind) { return program.parameter(kind, number); };
    loops += fill(
        array.wantsPartialSums
            ? R"(  for (long at = get_global_id(0) * ${granule}; ${partial} && at < ${high} - ${low}; at += get_global_size(0) * ${granule}) {
    ${type} sum = 0;
    for (long other = 0; other < ${items}; ++other)
      sum += *(global ${type} *)(work + ${side} + other * ${size} + at);
    if (sum != 0)
      *(global ${type} *)(${buffer} + ${origin} + ${low} + at) += sum;
  }
)"
            : R"(  for (long at = get_global_id(0); at < ${size} / ${granule}; at += get_global_size(0))
    if (!scratch_merge(work + ${side}, ${size}, ${granule}, ${items}, at, ${buffer} + ${origin} + (${low} & -8)))
      FAIL(READ_BEFORE_WRITE);
)",
        {{"granule", std::to_string(array.granule)},
         {"partial", switchFor("PARTIAL", index)},
         {"high", field(Field::High)},
         {"low", field(Field::Low)},
         {"type", memoryTypeName(program.elementTypes[index])},
         {"items", program.parameter(Field::Items, 0)},
         {"side", field(Field::Side)},
         {"size", field(Field::SideSize)},
         {"origin", field(Field::Origin)},
         {"buffer", bufferOf(index)}});
  }
  return loops.empty() ? ""
                       : "\nkernel void merge(PARAMETERS, global char *work" + buffers + ") {\n" +
                             loops + "}\n";
}

std::string FramePrinter::defaults() const {
  unsigned depth = std::max(kernel.trustedDepth, 1U);
  std::string text = "#ifndef DEPTH\n#define DEPTH " + std::to_string(depth) + '\n';
  for (const char *definition :
       {"COARSE 0",     "ONE_EACH 0",   "SPAN 1",         "PATCH 1",      "LANES 1",  "DENSE 0",
        "PREFETCHED 0", "BYPASSING 0",  "OVERLAPS 0",     "BANKS 1",      "CREW 1",   "TOGETHER 0",
        "ACROSS 0",     "TILED 0",      "PHASED 0",       "GROUP 64",     "NVIDIA 0", "FINISHES 0",
        "RESTRICT",     "FIXED_VALUES", "counter_t long", "offset_t long"})
    text += std::string("#define ") + definition + '\n';
  for (unsigned level = 0; level < counters.size(); ++level)
    text += "#define AXIS_" + std::to_string(level) + ' ' +
            std::to_string(level < depth ? depth - 1 - level : 3) + '\n';
  for (auto [index, array] : enumerate(kernel.arrays)) {
    if (any_of(kernel.accesses, [&, number = index](auto &access) {
          return access.array == number && access.checkable;
        }))
      text += "#define " + switchFor("CHECK", index) + " 1\n";
    if (array.mayBeContended)
      text += "#define " + switchFor("ATOMIC", index) + " 1\n#define " + switchFor("CLAIM", index) +
              " 0\n";
    if (array.mayHaveBins)
      text += "#define " + switchFor("BINS", index) + " 0\n";
    if (array.wantsPartialSums)
      text += "#define " + switchFor("PARTIAL", index) + " 0\n";
  }
  return text + "#endif\n#ifndef SLICED\n#define SLICED 0\n#endif\n" + sliceMacros +
         "#define ARRAYS PASS, work" + arrayArguments + "\n\n";
}

} // namespace tornado
