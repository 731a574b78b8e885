#include "tornado/Analysis/Variants.h"

#include "tornado/Analysis/Accumulation.h"
#include "tornado/Analysis/Address.h"
#include "tornado/Analysis/Pseudo.h"

using namespace llvm;

namespace tornado {

constexpr unsigned mostInstructions = 600;

static std::optional<LaneValues> withUsers(ValueSet varying) {
  for (std::size_t next = 0; next < varying.size(); ++next)
    for (User *user : varying[next]->users())
      if (!isPseudo(user, Pseudo::Fold))
        varying.insert(user);
  // The lanes share their branches and their rows.
  if (any_of(varying,
             [](Value *value) { return isa<BranchInst>(value) || tagOf(value, Tag::Row); }))
    return std::nullopt;
  return LaneValues(varying.begin(), varying.end());
}

std::optional<LaneValues> findLaneValues(const LoopCode &code, Function &body) {
  const bundle::Kernel &kernel = code.kernel;
  if (body.getInstructionCount() > mostInstructions || !code.namedInitials.empty() ||
      !kernel.outputs.empty() || any_of(kernel.arrays, [](const bundle::Array &array) {
        return array.storage != bundle::Storage::Shared;
      }))
    return std::nullopt;
  auto isWritten = [&](Index array) {
    return any_of(kernel.accesses, [&](const bundle::Access &access) {
      return access.array == array && access.writes();
    });
  };

  ValueSet varying;
  for (Instruction &instruction : instructions(body)) {
    if (isa<AllocaInst>(instruction) || instruction.isAtomic())
      return std::nullopt;
    std::optional<Index> tag = tagOf(&instruction, Tag::Access);
    std::optional<Pseudo> kind = pseudoKind(&instruction);
    if ((tag && isWritten(kernel.accesses[*tag].array)) || kind == Pseudo::GetState ||
        kind == Pseudo::SetState || kind == Pseudo::Stamp ||
        (kind == Pseudo::Counter && constantArgument(&instruction) + 1 == kernel.nest.size()))
      varying.insert(&instruction);
  }
  return withUsers(std::move(varying));
}

std::optional<LaneValues> findMemberValues(Function &body) {
  ValueSet varying;
  for (Instruction &instruction : instructions(body))
    if (isPseudo(&instruction, Pseudo::Lane))
      varying.insert(&instruction);
  return body.getInstructionCount() > mostInstructions ? std::nullopt
                                                       : withUsers(std::move(varying));
}

} // namespace tornado
