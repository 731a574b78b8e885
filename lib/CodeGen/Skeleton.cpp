#include "Skeleton.h"

#include "ControlFlow.h"
#include "State.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace llvm;
using tornado::bundle::Storage;
using Field = tornado::bundle::Parameter::Kind;

namespace tornado {

static std::string bufferOf(Index array) { return "buffer" + std::to_string(array); }

static std::string bytesOf(Index array) { return "(global char *)" + bufferOf(array); }

static std::string skeletonOf(VariantKind kind) {
  return helperText(std::string("skeleton ") + bundle::variantNames[std::size_t(kind)]);
}

std::string macro(StringRef name, StringRef value) {
  return (StringRef(("#define " + name + " " + value.ltrim()).str()).rtrim() + "\n").str();
}

std::string listItem(ArrayRef<std::string> arguments) {
  return " X(" + join(arguments, ", ") + ')';
}

std::string baseOf(Program &program, Index array) {
  return bytesOf(array) + " + " + program.parameter(Field::Origin, array);
}

PrintedVariant::PrintedVariant(VariantKind kind, unsigned depth, std::vector<std::string> functions)
    : kind(kind), depth(depth), pieces(std::move(functions)) {
  pieces.push_back(skeletonOf(kind));
}

VariantPrinter::VariantPrinter(Program &program)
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
      macro("SKIPPED", "(SLICED ? (counter_t)" + program.parameter(Field::Skipped, 0) + " : 0)");
  if (hasState(code))
    sliceMacros +=
        macro("STAMP_BASE", "(SLICED ? " + program.parameter(Field::StampBase, 0) + " : 0)");
}

void VariantPrinter::addArray(Index index, const bundle::Array &array) {
  std::string pointer = "global " + memoryTypeName(program.elementTypes[index]) + " *",
              address = bytesOf(index);
  if (array.storage == Storage::Private) {
    program.require("item");
    address = "work + " + program.parameter(Field::Side, index) + " + item() * " +
              program.parameter(Field::SideSize, index);
  }
  if (array.hasRecords)
    address += formatv(" + ({0} & -{1})", program.parameter(Field::Origin, index),
                       switchFor("ALIGNMENT", index));
  else if (array.storage != Storage::Rows)
    address += " + " + program.parameter(Field::Origin, index);
  // `restrict` would let a compiler keep an element in a register across a barrier.
  bool isWritten = any_of(kernel.accesses, [&](const bundle::Access &access) {
    return access.array == index && access.writes();
  });
  std::string qualifier = !isWritten ? "RESTRICT " : code.hasBarriers ? "" : "RESTRICT_WRITTEN ";
  buffers += ", global buffer_t *" + qualifier + bufferOf(index);
  bufferNames += ", " + bufferOf(index);
  arrayParameters += ", " + pointer + (array.storage == Storage::Shared ? qualifier : "") +
                     program.arrayNames[index];
  arrayNames += ", " + program.arrayNames[index];
  arrayArguments += ", (" + pointer + ")(" + address + ')';
  if (array.mayHaveBins)
    addBins(index);
}

void VariantPrinter::addBins(Index index) {
  program.require("group");
  program.require("bins");
  Type *element = program.elementTypes[index];
  std::string type = typeName(element), name = "bins" + std::to_string(index),
              low = kernel.arrays[index].storage == Storage::Rows
                        ? "0"
                        : program.parameter(Field::Low, index);
  binParameters += ", local " + type + " *" + name;
  binNames += ", " + name;
  binArguments +=
      formatv(", {0} + (OWN_BANK - {1} / {2} * BANKS)", name, low, nodeBits(element) / 8);
  binnedArrays += listItem({std::to_string(index), type, element->isIntegerTy() ? 'u' + type : type,
                            program.atomicUpdate(bundle::Operator::Add, element),
                            baseOf(program, index) + " + " + low});
}

std::string VariantPrinter::contextParameters() const {
  return "PARAMETERS, global char *work" + arrayParameters + binParameters +
         (hasState(code) ? ", state_t *s" : "");
}

std::string VariantPrinter::stateArgument() const { return hasState(code) ? ", s" : ""; }

std::string VariantPrinter::head(const char *name, unsigned depth, const std::string &more) const {
  std::string places = counters[0] + (code.outlined.isWorkItem ? " = at[0]" : " = at[0] + SKIPPED");
  std::string rank = "(long)at[0]";
  for (unsigned level = 1; level < depth; ++level) {
    places += formatv(", {0} = at[{1}]", counters[level], level);
    rank = formatv(level > 1 ? "({0}) * {1} + at[{2}]" : "{0} * {1} + at[{2}]", rank, counts[level],
                   level)
               .str();
  }
  return std::string("INLINE void ") + name + '(' + contextParameters() + ", const counter_t *at" +
         more + ") {\n  const counter_t " + places + ";\n  const long stamp = " + rank +
         (hasState(code) ? " + 1 + STAMP_BASE;\n" : " + 1;\n");
}

std::string VariantPrinter::function(const char *name, Function &body, unsigned depth,
                                     const std::string &more, LaneValues laneValues) {
  StatementPrinter statements(program, body, program.names, counters, {}, std::move(laneValues));
  return head(name, depth, more) + printBody(body, statements) + "}\n\n";
}

std::string VariantPrinter::tracer(Function &body, unsigned depth) {
  SaveAndRestore tracing(program.isTracing, true);
  return function("traced", body, depth, ", global trace_t *trace") +
         skeletonOf(VariantKind::Tracer);
}

std::string VariantPrinter::macros() const {
  std::string count;
  for (auto [level, field] : enumerate(counts))
    count += formatv("(level) == {0} ? {1} : ", level, field);
  return sliceMacros + macro("BUFFERS", "GIVEN, global char *work" + buffers) +
         macro("PASS_BUFFERS", "PASS_GIVEN, work" + bufferNames) +
         macro("ARRAYS", "PASS, work" + arrayArguments) +
         macro("CONTEXT", "ARRAYS" + binArguments + stateArgument()) +
         macro("COUNT(level)", '(' + count + "1)") + macro("EACH_BINNED(X)", binnedArrays) + '\n';
}

} // namespace tornado
