#include "tornado/Analysis/Rounding.h"

#include "tornado/Analysis/Accumulation.h"
#include "tornado/Analysis/Address.h"
#include "tornado/Analysis/Analyses.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/Support/Path.h>

using namespace llvm;
using tornado::bundle::CheckData;
using Content = tornado::bundle::CheckData::Content;

namespace tornado {
namespace {

std::string mathCalledBy(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  return call ? mathFunctionOf(*call) : "";
}

bool rounds(const Instruction &instruction) {
  return instruction.getType()->isFloatingPointTy() &&
         (isa<BinaryOperator>(instruction) ||
          !is_contained({"", "fabs", "fmin", "fmax", "copysign"}, mathCalledBy(instruction)));
}

/// Whether the last bit of an operand can change the result by much.
bool decides(const Instruction &instruction) {
  return isa<FCmpInst, FPToSIInst, FPToUIInst>(instruction) ||
         instruction.getOpcode() == Instruction::FRem ||
         is_contained({"floor", "ceil", "round", "rint", "trunc", "fmod", "remainder"},
                      mathCalledBy(instruction));
}

bool showsOrder(const Instruction &instruction) {
  return isa<AtomicCmpXchgInst, AtomicRMWInst>(instruction) && !instruction.use_empty();
}

class ValueDescriber {
public:
  ValueDescriber(LoopCode &code, CheckData &data) : code(code), data(data) {
    for (const MemoryAccess &access : MemoryAccess::allIn(code.function))
      if (access.writes())
        writtenRoots.insert(access.address().root);
  }

  void run() {
    describeArithmetic();
    describeAccesses();
    describeResults();
  }

private:
  bool loadsOwnWrites(Value *value) const {
    auto *load = dyn_cast<LoadInst>(value);
    return load && writtenRoots.contains(MemoryAccess::of(load)->address().root);
  }

  Index copyAt(Index address) const {
    Index base = code.nodes.splitConstant(address).first;
    // A large local array has no address on the host.
    if (base == bundle::none)
      return bundle::none;
    const bundle::Node &owner = code.nodes[base];
    bool isCopy = owner.op == Op::ObjectAddress && code.outlined.objects[owner.immediate].isCopy;
    return isCopy ? Index(owner.immediate) : bundle::none;
  }

  void describeArithmetic() {
    ValueSet inexact;
    for (Instruction &instruction : instructions(code.function)) {
      data.seesAtomicOrder |= showsOrder(instruction);
      if (!rounds(instruction))
        continue;
      (instruction.getType()->isFloatTy() ? data.roundsSingles : data.roundsDoubles) = true;
      inexact.insert(&instruction);
    }
    for (std::size_t next = 0; next < inexact.size(); ++next)
      for (User *user : inexact[next]->users()) {
        data.decidesByRounded |= decides(*cast<Instruction>(user));
        if (user->getType()->isFloatingPointTy())
          inexact.insert(user);
      }
  }

  /// Copies of structures move floating-point numbers as integers.
  Content contentOf(Value *stored) const {
    if (stored->getType()->isFloatingPointTy())
      return Content::Real;
    ValueSet sources;
    sources.insert(stored);
    for (std::size_t next = 0; next < sources.size(); ++next) {
      auto *source = dyn_cast<Instruction>(sources[next]);
      if (!source)
        continue;
      if (isa<BitCastInst>(source) || loadsOwnWrites(source))
        return Content::Bits;
      if (isa<PHINode, SelectInst, ZExtInst, TruncInst>(source) || source->isShift() ||
          source->isBitwiseLogicOp())
        sources.insert(source->op_begin(), source->op_end());
    }
    return Content::Integer;
  }

  void describeAccesses() {
    data.accesses.resize(code.kernel.accesses.size());
    for (const bundle::Array &array : code.kernel.arrays)
      data.arrays.push_back({UINT_MAX, copyAt(array.base)});
    for (const MemoryAccess &access : MemoryAccess::allIn(code.function)) {
      std::optional<Index> tag = tagOf(access.instruction, Tag::Access);
      if (!tag)
        continue;
      Content content = access.type->isFloatingPointTy() ? Content::Real : Content::Integer;
      if (auto *store = dyn_cast<StoreInst>(access.instruction))
        content = contentOf(store->getValueOperand());
      else if (isa<AtomicCmpXchgInst>(access.instruction))
        content = Content::Bits;
      data.accesses[*tag] = {content, sys::path::filename(placeOf(access.instruction).file).str()};
      unsigned &size = data.arrays[code.kernel.accesses[*tag].array].elementSize;
      size = std::min(size, elementSizeOf(access));
    }
  }

  /// The kernel computes first the results of its state's fields, and then named reductions.
  void describeResults() {
    auto field = code.resultFields.begin();
    for (const bundle::Result &result : code.kernel.results) {
      CheckData::Result &described = data.results.emplace_back();
      described.content = Content::Bits;
      if (result.value == bundle::none && field == code.resultFields.end()) {
        described.accumulates = true;
      } else if (result.value == bundle::none) {
        const StateField &state = code.state[*field++];
        described.accumulates =
            state.kind == StateField::Kind::Reduction && !isIdempotent(state.op);
        if (state.type->isFloatingPointTy())
          described.content = Content::Real;
        else if (state.kind != StateField::Kind::Follower)
          described.content = Content::Integer;
      }
      described.copy = copyAt(result.address);
    }
  }

  LoopCode &code;
  CheckData &data;
  SmallPtrSet<Value *, 8> writtenRoots;
};

} // namespace

unsigned elementSizeOf(const MemoryAccess &access) {
  std::optional<std::uint64_t> least;
  for (const Address::Term &term : access.address().terms)
    least = std::min<std::uint64_t>(least.value_or(UINT_MAX), std::abs(term.scale));
  return std::max(least.value_or(0), access.size());
}

void describeValues(LoopCode &code, CheckData &data) { ValueDescriber(code, data).run(); }

} // namespace tornado
