// Calls that stand for what only the kernel's frame or the runtime provides.
#ifndef TORNADO_ANALYSIS_PSEUDO_H
#define TORNADO_ANALYSIS_PSEUDO_H

#include <llvm/IR/IRBuilder.h>

namespace tornado {

enum class Pseudo {
  Uniform,      ///< `T (node)`: a value that the host computes at launch.
  Trips,        ///< `i64 (start, bound, step, test)`: see `bundle::Op::Trips`.
  Counter,      ///< `i64 (level)`: the work-item's place in one dimension.
  Stamp,        ///< `i64 ()`: the iteration's rank in sequential order, from 1.
  StateAddress, ///< `ptr (reduction, isFlag)`: the work-item's copy of a named reduction.
  Member,       ///< `i64 ()`: the work-item's place in its crew.
  Members,      ///< `i64 ()`
  Lane,         ///< `i64 ()`: how far a member's lane is ahead of its first.
  LastLane,     ///< `i64 ()`
  AllLanes,     ///< `i64 ()`: the steps that a crew takes at once.
  Leads,        ///< `i1 ()`: whether it finishes the iteration for its crew.
  Fold,         ///< `T (operator, T)`: the combination of a member's lanes.
  Input,        ///< `T (slot)`: an argument of a part of a tiled kernel.
  Builtin,      ///< `i64 (builtin, dimension, i64)`: its last argument, which a device has at hand.
  GroupMemory,  ///< `ptr (number)`: a variable that an explicit kernel's group shares.
  Mapped,       ///< `T (question, loop, ...)`: what follows from a loop's mapping.
  IsRecomputed, ///< `i1 (scratch)`: whether the launch works out its elements again.
  Defers,       ///< `i1 ()`: whether the launch leaves out stores that a later loop overwrites.
  Linked,       ///< `ptr (link, i64)`: an address in a structure that is linked by pointers.
  Passed,       ///< `T (slot, step)`: what the member that looked ahead to a step has passed on.
  Quick,        ///< `double (quick, double...)`: that function, if its operands are moderate.
  IsModerate,   ///< `i1 (quick, double...)`: whether they are.
  GetState,     ///< `T (field)`
  SetState,     ///< `void (field, T)`
  Result,       ///< `void (cell, T)`: what a cell holds after the loop.
  Load,         ///< `T (ptr, alignment)`: a load that LLVM cannot merge with one of another array.
  Store,        ///< `void (ptr, T, alignment)`: a store that LLVM cannot forward or merge.
  Output,       ///< `void (slot, T)`
  PassOn,       ///< `void (slot, T)`: gives the crew a value of the member's step.
  Share,        ///< `T (operator, T)`: the combination of a crew's values.
  Print,        ///< `void (output, i64...)`: logs a call that prints.
  Fail,         ///< `void (fault)`: gives up the launch.
  FailIf,       ///< `void (i1, fault)`: gives it up too, but the work-item goes on.
  FailIfShared, ///< `void (array, i1)`: the same, if iterations share the array's elements.
  Barrier,      ///< `void ()`
  DeviceFence,  ///< `void ()`: orders the work-item's accesses as all groups see them.
  Fence,        ///< `void (loop, place)`: a barrier, if the loop's mapping asks for it.
};

enum class FencePlace { BeforeLoop, AfterLoop, BesideStores };

/// Mappings.cl has a function for each, whose first argument is the loop's mapping.
enum class Question {
  CrewBits,     ///< `i64 ()`: the logarithm of the number of members that enter the marked loop.
  BitsWithin,   ///< `i64 (bits, trips, inner trips)`: the same for those that share a step.
  MemberWithin, ///< `i64 (member, bitsWithin)`
  FirstStep,    ///< `i64 (member, bitsWithin, place in the grid)`
  StepWidth,    ///< `i64 (bits, bitsWithin, trips)`
  EndOfSteps,   ///< `i64 (first step, trips)`
  GoesPast,     ///< `i1 (member, inner trips)`, which are those of a loop that it only repeats.
  IsSpread,     ///< `i1 ()`
};

/// The functions that Math.cl has in a form with no branch.
enum class Quick { Root, InverseRoot, Inverse, Quotient, Sine, Cosine };

/// The functions of <tornado/kernel.h> that take a dimension.
enum class Builtin { GlobalId, LocalId, GroupId, GlobalSize, LocalSize, GroupCount };

llvm::CallInst *createPseudo(llvm::IRBuilderBase &builder, Pseudo kind, llvm::Type *result,
                             llvm::ArrayRef<llvm::Value *> arguments);

std::optional<Pseudo> pseudoKind(const llvm::Value *value);
inline bool isPseudo(const llvm::Value *value, Pseudo kind) { return pseudoKind(value) == kind; }

std::uint64_t constantArgument(const llvm::Value *call, unsigned index = 0);

bool isCallOf(const llvm::Value *value, llvm::StringRef function);
/// A function that the program defines under such a name does not count.
bool isCallOfAny(const llvm::Value *value, std::initializer_list<llvm::StringRef> functions);

/// The calls that make and end a block which can be an iteration's scratch memory.
inline bool allocates(const llvm::Value *value) {
  return isCallOfAny(value, {"malloc", "calloc", "_Znwm", "_Znam"});
}
inline bool frees(const llvm::Value *value) {
  return isCallOfAny(value, {"free", "_ZdlPv", "_ZdlPvm", "_ZdaPv", "_ZdaPvm"});
}

/// Whether the block ends in `Fail`, or cannot be reached for the optimiser's reasons.
inline bool isDeadEnd(const llvm::BasicBlock *block) {
  return llvm::isa<llvm::UnreachableInst>(block->getTerminator());
}

} // namespace tornado

#endif
