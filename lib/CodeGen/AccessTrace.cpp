// The reports that the tracer of TORNADO_CHECK makes before its accesses.
#include "Access.h"

#include "tornado/Analysis/Rounding.h"
#include "tornado/Support/Text.h"

#include <llvm/Support/Path.h>

using namespace llvm;
using tornado::bundle::Storage;
using Field = tornado::bundle::Parameter::Kind;
using AccessKind = tornado::bundle::Access::Kind;

namespace tornado {

/// What an access means for other iterations, and the bits that it stores.
std::string AccessPrinter::tracedUse(const MemoryAccess &access, const Target &target) {
  AccessKind kind = target.access->kind;
  if (target.array->storage == Storage::Private || kind == AccessKind::Reread)
    return "USE_NONE, 0";
  if (target.array->storage == Storage::Scratch)
    return access.writes()
               ? "USE_SCRATCH, 0"
               : fill("${copy}.stamps[(${at} - (${low} & -8)) / ${granule}] == (uint)stamp ? "
                      "USE_NONE : USE_READ, 0",
                      {{"copy", scratchCopy(target)},
                       {"at", byteOffset(target.address).text},
                       {"low", target.field(Field::Low)},
                       {"granule", std::to_string(target.array->granule)}});
  if (kind == AccessKind::Accumulate)
    return "USE_ACCUMULATE + " + std::to_string(int(target.access->accumulation)) + ", 0";
  if (!isa<StoreInst>(access.instruction))
    return access.writes() ? "USE_ATOMIC, 0" : "USE_READ, 0";
  return fill("USE_STORE, ${bits}((${type})(${value}))",
              {{"bits", !access.type->isFloatingPointTy() ? ""
                        : access.size() == 4              ? "as_int"
                                                          : "as_long"},
               {"type", typeName(access.type)},
               {"value", expressions.of(access.instruction->getOperand(0)).text}});
}

std::optional<std::string> AccessPrinter::trace(const MemoryAccess &access, const Target &target) {
  if (!target.access)
    return traceOwn(access, target.address);
  // Its load has spoken for both.
  if (target.access->kind == AccessKind::Accumulate && access.writes())
    return std::nullopt;
  return fill("TRACE(${number}, ${view}, ${at}, ${size}, ${use});",
              {{"number", std::to_string(target.access - kernel.accesses.data())},
               {"view", target.array->storage == Storage::Rows
                            ? "ROW_VIEW(" + rootName(target.address.root) + ')'
                            : "ARRAY_VIEW(" + std::to_string(target.access->array) + ')'},
               {"at", byteOffset(target.address).text},
               {"size", std::to_string(access.size())},
               {"use", tracedUse(access, target)}});
}

std::optional<std::string> AccessPrinter::traceOwn(const MemoryAccess &access,
                                                   const Address &address) {
  const DataLayout &layout = access.instruction->getDataLayout();
  std::uint64_t bytes = 0;
  if (const auto *local = dyn_cast<AllocaInst>(address.root))
    bytes = *local->getAllocationSize(layout);
  else if (const auto *table = dyn_cast<GlobalVariable>(address.root))
    bytes = layout.getTypeAllocSize(table->getValueType());
  if (!bytes || address.terms.empty())
    return std::nullopt;
  // A local array is `name.suffix`, and a static one `function.name`.
  auto [first, rest] = address.root->getName().split('.');
  Place place = placeOf(access.instruction);
  std::vector<bundle::CheckData::OwnAccess> &known = program.code.checkData.ownAccesses;
  known.push_back({(isa<AllocaInst>(address.root) || rest.empty() ? first : rest).str(),
                   sys::path::filename(place.file).str(), place.line, unsigned(access.size()),
                   elementSizeOf(access), bytes, access.writes()});
  return fill("TRACE(${number}, OWN_VIEW(${bytes}), ${at}, ${size}, USE_NONE, 0);",
              {{"number", std::to_string(kernel.accesses.size() + known.size() - 1)},
               {"bytes", std::to_string(bytes)},
               {"at", byteOffset(address).text},
               {"size", std::to_string(access.size())}});
}

} // namespace tornado
