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
  FINISH_IF_LAST((global uint *)(work + ${arrivals}))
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

std::string splitRow(ArrayRef<std::string> counters, ArrayRef<std::string> counts) {
  std::string text;
  for (unsigned level = counters.size(); level-- > 0;)
    text += fill(level ? "    counter_t ${counter} = row % ${count};\n    row /= ${count};\n"
                       : "    counter_t ${counter} = row;\n",
                 {{"counter", counters[level]}, {"count", counts[level]}});
  return text;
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
                       : "kernel void merge(PARAMETERS, global char *work" + buffers + ") {\n" +
                             loops + "}\n\n";
}

std::string FramePrinter::macros() const {
  return sliceMacros + "#define ARRAYS PASS, work" + arrayArguments + "\n\n";
}

} // namespace tornado
