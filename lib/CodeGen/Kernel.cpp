#include "tornado/CodeGen/Kernel.h"

#include "ControlFlow.h"
#include "State.h"
#include "tornado/Support/Text.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;
using tornado::bundle::Storage;
using Field = tornado::bundle::Parameter::Kind;

namespace tornado {
namespace {

/// Prints the kernels that give each work-item its iterations.
class FramePrinter {
public:
  explicit FramePrinter(Program &program)
      : program(program), code(program.code), kernel(code.kernel) {
    for (BasicBlock *header : code.nest) {
      counts.push_back(program.parameter(Field::Count, counters.size()));
      counters.push_back(
          program.names.take(code.loops[header].counter->getName().split('.').first));
    }
    for (auto [index, array] : enumerate(kernel.arrays))
      addArray(index, array);
  }

  std::string body(Function &function, unsigned depth) {
    StatementPrinter statements(program, function, program.names, counters, {});
    std::string parameters = "PARAMETERS, global char *work" + arrayParameters;
    for (const std::string &counter : ArrayRef(counters).take_front(depth))
      parameters += ", counter_t " + counter;
    return "INLINE void iteration(" + parameters + ", long stamp" +
           (hasState(code) ? ", state_t *s" : "") + ") {\n" + printBody(function, statements) +
           "}\n\n";
  }

  std::string run(unsigned depth) {
    std::string text = "kernel void run(PARAMETERS, global char *work" + buffers + ") {\n";
    if (hasState(code))
      text += "  local state_t shared[GROUP];\n  state_t s = start(PASS);\n";
    text += "#if COARSE\n" + coarse(depth) +
            (depth > 1 && !hasState(code) ? "#elif SPAN > 1\n" + spanning(depth) : "") + "#else\n" +
            fine(depth) + "#endif\n";
    if (hasState(code))
      text += fill(
          R"(  long group = (get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0);
  if (reduce(&s, shared))
    ((global state_t *)(work + ${partials}))[group] = s;
)",
          {{"partials", program.parameter(Field::Partials, 0)}});
    return text + "}\n";
  }

  /// The kernel that brings the work-items' copies of arrays together, if there are any.
  std::string merge() {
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

  /// What the runtime defines for a launch, so that the text also builds by itself.
  std::string defaults() const {
    std::string text =
        "#ifndef DEPTH\n#define DEPTH " + std::to_string(kernel.trustedDepth) +
        "\n#define COARSE 0\n#define ONE_EACH 0\n#define SPAN 1\n#define GROUP 64\n#define NVIDIA "
        "0\n#define RESTRICT\n"
        "#define counter_t long\n#define offset_t long\n";
    for (unsigned level = 0; level < counters.size(); ++level)
      text += "#define AXIS_" + std::to_string(level) + ' ' +
              std::to_string(level < kernel.trustedDepth ? kernel.trustedDepth - 1 - level : 3) +
              '\n';
    for (auto [index, array] : enumerate(kernel.arrays)) {
      if (any_of(kernel.accesses, [&, number = index](auto &access) {
            return access.array == number && access.checkable;
          }))
        text += "#define " + switchFor("CHECK", index) + " 1\n";
      if (array.mayBeContended)
        text += "#define " + switchFor("ATOMIC", index) + " 1\n#define " +
                switchFor("CLAIM", index) + " 0\n";
      if (array.wantsPartialSums)
        text += "#define " + switchFor("PARTIAL", index) + " 0\n";
    }
    return text + "#endif\n\n";
  }

private:
  static std::string bufferOf(Index array) { return "buffer" + std::to_string(array); }

  void addArray(Index index, const bundle::Array &array) {
    std::string pointer = "global " + memoryTypeName(program.elementTypes[index]) + " *",
                address = bufferOf(index);
    if (array.storage == Storage::Private) {
      program.require("item");
      address = "work + " + program.parameter(Field::Side, index) + " + item() * " +
                program.parameter(Field::SideSize, index);
    }
    if (array.storage != Storage::Rows)
      address += " + " + program.parameter(Field::Origin, index);
    buffers += ", global char *RESTRICT " + bufferOf(index);
    arrayParameters += ", " + pointer + (array.storage == Storage::Shared ? "RESTRICT " : "") +
                       program.arrayNames[index];
    arrayArguments += ", (" + pointer + ")(" + address + ')';
  }

  std::string call(unsigned depth, unsigned indent) const {
    std::string rank = "(long)" + counters[0];
    for (unsigned level = 1; level < depth; ++level)
      rank =
          (level > 1 ? '(' + rank + ')' : rank) + " * " + counts[level] + " + " + counters[level];
    return std::string(indent, ' ') + "iteration(PASS, work" + arrayArguments + ",\n" +
           std::string(indent + 10, ' ') + join(ArrayRef(counters).take_front(depth), ", ") + ", " +
           rank + " + 1" + (hasState(code) ? ", &s" : "") + ");\n";
  }

  std::string fine(unsigned depth) {
    program.require("for each");
    std::string text;
    for (unsigned level = 0; level < depth; ++level)
      text += std::string(2 + 2 * level, ' ') + "FOR_EACH(" + counters[level] + ", AXIS_" +
              std::to_string(level) + ", " + counts[level] + ")\n";
    return text + call(depth, 2 + 2 * depth);
  }

  /// Each work-item takes SPAN neighbours along the second axis, which often share what they load.
  std::string spanning(unsigned depth) const {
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
    return "  if (" + lastInside +
           ") {\n#pragma unroll\n    for (int at = 0; at < SPAN; ++at) {\n" + places +
           call(depth, 6) +
           "    }\n  } else {\n#pragma unroll 1\n    for (int at = 0; at < SPAN; ++at) {\n" +
           places + "      if (" + inside + ")\n" + call(depth, 8) + "    }\n  }\n";
  }

  /// Each work-item takes a block of consecutive iterations, in runs of the innermost loop.
  std::string coarse(unsigned depth) const {
    std::string outer;
    for (unsigned level = depth - 1; level-- > 0;)
      outer += fill(level ? "    counter_t ${counter} = row % ${count};\n    row /= ${count};\n"
                          : "    counter_t ${counter} = row;\n",
                    {{"counter", counters[level]}, {"count", counts[level]}});
    return fill(R"(  long total = ${total}, block = (total - 1) / get_global_size(0) + 1;
  for (long at = get_global_id(0) * block, end = min(at + block, total); at < end;) {
    long row = at / ${count};
    counter_t first = at - row * ${count}, last = min(${count}, first + end - at);
${outer}    for (counter_t ${counter} = first; ${counter} < last; ++${counter})
${call}    at += last - first;
  }
)",
                {{"total", join(ArrayRef(counts).take_front(depth), " * ")},
                 {"count", counts[depth - 1]},
                 {"outer", outer},
                 {"counter", counters[depth - 1]},
                 {"call", call(depth, 6)}});
  }

  Program &program;
  LoopCode &code;
  bundle::Kernel &kernel;
  std::vector<std::string> counters, counts;
  std::string buffers, arrayParameters, arrayArguments;
};

/// Copies the nodes that the kernel's description uses, and renumbers them.
void collectNodes(const Expressions &nodes, bundle::Kernel &kernel) {
  std::vector<Index> numbers(nodes.size(), bundle::none);
  std::function<void(Index &)> keep = [&](Index &index) {
    if (index == bundle::none)
      return;
    if (numbers[index] == bundle::none) {
      bundle::Node node = nodes[index];
      for_each(node.operands, std::ref(keep));
      numbers[index] = kernel.nodes.size();
      kernel.nodes.push_back(node);
    }
    index = numbers[index];
  };
  for (bundle::Region &region : kernel.regions)
    keep(region.node);
  for (bundle::Array &array : kernel.arrays)
    keep(array.base), keep(array.first), keep(array.bytes);
  for (bundle::Access &access : kernel.accesses)
    keep(access.offset);
  for (bundle::Extent &extent : kernel.extents)
    keep(extent.base), keep(extent.begin), keep(extent.bytes);
  for (bundle::Result &result : kernel.results)
    keep(result.address), keep(result.value);
  for (bundle::Parameter &parameter : kernel.parameters)
    if (parameter.kind == Field::Node)
      keep(parameter.index);
}

} // namespace

bundle::Kernel emitKernel(LoopCode &code, const KernelParts &parts) {
  Program program(code);
  FramePrinter frame(program);
  std::string text = hasState(code) ? printState(program, parts.combiners) : "";
  for (auto [index, function] : enumerate(parts.bodies)) {
    text += (index ? "#elif DEPTH == " : "#if DEPTH == ") + std::to_string(index + 1) + '\n';
    text += frame.body(*function, index + 1);
    text += frame.run(index + 1);
  }
  text += "#endif\n";
  text += frame.merge();
  if (hasState(code))
    text += '\n' + printFinish(program);

  std::string declarations = program.declarations();
  bundle::Kernel kernel = code.kernel;
  kernel.fastMath = parts.floatingPoint.fast;
  kernel.source = "// " + commentText(parts.title) + "\n#pragma OPENCL FP_CONTRACT " +
                  (parts.floatingPoint.contract ? "ON" : "OFF") + "\n\n" + frame.defaults() +
                  declarations + text;
  collectNodes(code.nodes, kernel);
  return kernel;
}

} // namespace tornado
