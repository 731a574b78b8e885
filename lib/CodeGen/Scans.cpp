// The variants of a scan.
#include "Skeleton.h"

#include "tornado/Analysis/Address.h"
#include "tornado/Analysis/Polynomial.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

using namespace llvm;

namespace tornado {

std::string VariantPrinter::runningValues() {
  std::string fields, assignments;
  std::vector<std::string> values, initials;
  unsigned alignment = 4;
  for (auto [field, name] : zip(code.state, program.stateNames)) {
    if (!field.isScanned)
      continue;
    fields +=
        formatv("  {0} {1};\n", field.type->isIntegerTy(1) ? "char" : typeName(field.type), name);
    assignments += formatv("  s->{0} = from.{0};\n", name);
    values.push_back("s." + name);
    initials.push_back(program.parameter(field.initial, field.type));
    unsigned size = containerBits(nodeBits(field.type)) / 8;
    kernel.scannedBytes = alignTo(kernel.scannedBytes, size) + size;
    alignment = std::max(alignment, size);
  }
  kernel.scannedBytes = alignTo(kernel.scannedBytes, alignment);
  program.expose(bundle::Parameter::Kind::Totals, "TOTALS");
  return "typedef struct {\n" + fields + "} __attribute__((aligned(4))) scanned_t;\n\n" +
         "INLINE scanned_t scanned_in(state_t s) { return (scanned_t){" + join(values, ", ") +
         "}; }\nINLINE scanned_t first_scanned(PARAMETERS) { return (scanned_t){" +
         join(initials, ", ") + "}; }\nINLINE void set_scanned(state_t *s, scanned_t from) {\n" +
         assignments + "}\n\n" + helperText("running values");
}

/// Whether its other results are the same however the iterations fall to the work-groups.
static bool bearsAnyDivision(const LoopCode &code) {
  return code.namedInitials.empty() && none_of(code.state, [](const StateField &field) {
           return !field.isScanned && field.kind == StateField::Kind::Reduction &&
                  field.type->isFloatingPointTy() && field.op <= bundle::Operator::Mul;
         });
}

/// The arrays that the increments run through, each with its stride and its first byte.
static std::string listStreams(const Program &program, Function &increment) {
  const LoopCode &code = program.code;
  std::map<std::pair<Index, std::int64_t>, std::int64_t> streams;
  for (const MemoryAccess &access : MemoryAccess::allIn(increment)) {
    std::optional<Index> tag = tagOf(access.instruction, Tag::Access);
    const bundle::Access *load = tag ? &code.kernel.accesses[*tag] : nullptr;
    if (!load || code.kernel.arrays[load->array].storage != bundle::Storage::Shared)
      continue;
    Polynomial offset = Polynomial::of(code.nodes, load->offset);
    std::optional<Polynomial> stride = offset.strideAt(code.nodes, 0);
    std::optional<std::int64_t> first = offset.uniformPart(code.nodes).asConstant();
    if (std::int64_t bytes = stride ? stride->asConstant().value_or(0) : 0; bytes && first)
      streams.try_emplace({load->array, bytes}, *first);
  }
  std::string list;
  for (auto [stream, first] : streams)
    list += listItem({program.arrayNames[stream.first], std::to_string(stream.second) + 'L',
                      std::to_string(first) + 'L'});
  return macro("EACH_STREAM(X)", list);
}

PrintedVariants VariantPrinter::scan(Function &body, Function &increment) {
  std::string functions = function("increment", increment, 1);
  functions += function("iteration", body, 1);
  std::string blocks = helperText("blocks of a scan"),
              tiles = macro("CONTEXT_PARAMETERS", contextParameters()) +
                      macro("PASS_CONTEXT", "PASS, work" + arrayNames + binNames + ", s") +
                      helperText("tiles of a scan");
  PrintedVariants variants{{VariantKind::Scan, 0, {functions, blocks, tiles}},
                           {VariantKind::CoarseScan, 0, {functions, blocks}}};
  if (bearsAnyDivision(code))
    variants.push_back(
        {VariantKind::ChainedScan,
         0,
         {functions, tiles, listStreams(program, increment) + helperText("chain of a scan")}});
  return variants;
}

} // namespace tornado
