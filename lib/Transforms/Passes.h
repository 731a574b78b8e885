// The passes that Lowering.cpp calls, each in a file of its own. Those that return a `bool` say
// whether they changed anything. Any may throw Refusal.
#ifndef TORNADO_LIB_TRANSFORMS_PASSES_H
#define TORNADO_LIB_TRANSFORMS_PASSES_H

#include "tornado/Analysis/Address.h"
#include "tornado/Analysis/Pseudo.h"
#include "tornado/Transforms/Lowering.h"

#include <llvm/ADT/SmallPtrSet.h>

#include <map>

namespace llvm {
class DominatorTree;
class Loop;
class LoopInfo;
class MemIntrinsic;
class ScalarEvolution;
} // namespace llvm

namespace tornado {

/// LLVM's own passes, in a few short pipelines.
class Simplifier {
public:
  Simplifier();
  ~Simplifier();

  /// Keeps loads and stores of shared memory as the source has them.
  void tidy(llvm::Function &function);
  /// Also merges loads and rewrites expressions, but moves no value from a store to a load.
  void combine(llvm::Function &function);
  /// Leaves only two-way branches, and loops in simplified, closed form.
  void normaliseLoops(llvm::Function &function);
  /// Unrolls a short loop over a local array, which can then be split into values.
  bool unrollOverLocals(llvm::Function &function);
  /// Unrolls one short loop that has such an instruction.
  bool unrollAround(llvm::Function &function,
                    llvm::function_ref<bool(const llvm::Instruction &)> isWanted);
  /// Turns calls of itself, after which a function only returns, into a loop.
  void removeTailCalls(llvm::Function &function);
  /// Replaces the inner loops that run once by their bodies.
  bool openSingleTrips(llvm::Function &function);
  /// Removes what nothing uses, and empty blocks.
  void prune(llvm::Function &function);
  /// For a statement of the host's, whose accesses need not keep their form.
  void prepareForEvolution(llvm::Function &function);
  /// Drops all analyses.
  void forget();
  /// Valid until the next call of a member.
  std::tuple<llvm::ScalarEvolution &, llvm::DominatorTree &, llvm::LoopInfo &>
  analyseLoops(llvm::Function &function);

private:
  struct Managers;
  std::unique_ptr<Managers> managers;
};

constexpr unsigned maxInlinedInstructions = 40000;

/// For a loop whose callees have been inlined.
void refuseExcessiveSize(llvm::Function &function);

class CallTargets;

/// Has each call through a pointer choose among the targets for which `codeOf` gives a function.
class TargetSwitcher {
public:
  using CodeFinder = llvm::function_ref<llvm::Function *(llvm::Function &)>;
  bool run(llvm::Function &function, const CallTargets &targets, CodeFinder codeOf);

private:
  /// Targets that call each other, as the nodes of an expression do, are reached through one
  /// function. Their recursion then has one entrance, and the kernel one copy of it.
  llvm::Function &dispatcherFor(llvm::CallInst &call, llvm::ArrayRef<llvm::Function *> targets,
                                CodeFinder codeOf);

  std::map<std::vector<llvm::Function *>, llvm::Function *> dispatchers;
};

/// Inlines all that can be, recursion and calls through pointers included, and replaces the paths
/// that end the program or throw with `Fail`.
class Inliner {
public:
  Inliner(Simplifier &simplifier, std::function<void(llvm::StringRef)> supply)
      : simplifier(simplifier), supply(std::move(supply)) {}

  void flatten(llvm::Function &function);

private:
  enum class Progress {
    Started,
    Waiting, ///< It calls a function that has only been started, which will take it in.
    Finished,
  };

  void flattenOnce(llvm::Function &function);
  void inlineAll(llvm::Function &function);
  bool inlineCalls(llvm::Function &function);
  /// The function, and the unfinished ones that its calls lead to. Empty if there are none.
  llvm::SmallVector<llvm::Function *> cycleThrough(llvm::Function &function) const;
  void removeRecursion(llvm::ArrayRef<llvm::Function *> cycle);
  bool callTargetsDirectly(llvm::Function &function, const CallTargets &targets);
  /// A copy without calls through pointers, or null if no device can run it.
  llvm::Function *codeOfTarget(llvm::Function &target, const CallTargets &targets);

  Simplifier &simplifier;
  std::function<void(llvm::StringRef)> supply;
  llvm::DenseMap<llvm::Function *, Progress> progress;
  llvm::DenseMap<llvm::Function *, llvm::Function *> targetCode;
  TargetSwitcher switcher;
  /// The instructions that have been copied since `flatten` was called.
  unsigned copied = 0;
};

/// A function that does what the first of these does, and calls none of them. Null if it cannot be.
llvm::Function *mergeIntoLoop(llvm::ArrayRef<llvm::Function *> functions, Simplifier &simplifier);

/// Gives each side of an operand that is a selection a call of its own, in place of this one.
bool splitCallAtChoice(llvm::CallInst &call, unsigned operand);

/// Turns loads from constant tables of pointers into choices, and calls of those into branches.
bool openConstantTables(llvm::Function &function);
/// Has the first call through a local variable choose among the functions that are stored in it.
void callStoredFunctions(llvm::Function &function);
bool hasIndirectCalls(llvm::Function &function);

/// A structure may be copied with fields that were never set. Those must not seem to come from an
/// earlier iteration, as they would once the structure has become values.
void forgetEarlierRecords(llvm::Function &function);

/// Drops the hints that would only get in the way, or that may not hold once loads have moved.
void dropHints(llvm::Function &function);

/// Copies a variable to where the optimiser must leave it.
void keepAlive(llvm::IRBuilder<> &builder, llvm::Value *variable, std::uint64_t size);

// These are for statements of the host's, and the first two say whether they changed anything.

/// Tests a call's pointer against each of its likely targets, and calls that one by its name.
bool callTargetsDirectly(llvm::CallBase &call, const CallTargets &targets);
/// Gives `qsort` and `bsearch` a call of their comparison for each element.
bool addCallsOfComparison(llvm::CallBase &call);
/// For a copy of a variadic function that only hands its extra arguments to the likes of `vprintf`:
/// has it call those of `printf` instead. False if it does more with them.
bool passFormatsOn(llvm::Function &copy);
/// Completes those calls, once the copy has been inlined.
void addExtraArguments(llvm::ArrayRef<llvm::CallBase *> inlined,
                       llvm::ArrayRef<llvm::Value *> extras);
/// If a recursion stays within the objects of its arguments, has its copy's calls of it say so.
void describeRecursion(llvm::Function &copy, llvm::Function &original);
/// Replaces the body in a copy of a guarded constructor by a call that stands for it.
void keepOnlyInitialisers(llvm::Function &copy, llvm::Function &constructor);
/// Turns the load of a pointer from one of two places into a choice between two loads.
void loadBothChoices(llvm::Function &function);

/// For IR as Clang emits it.
void separateCleanups(llvm::Function &function);

/// Whether it is a function of the libraries that prints.
bool isOutput(const llvm::Function &function);
/// Logs what only some iterations print, or else has those fail.
bool takeOutput(LoopCode &code, const GlobalFinder &findGlobal);

/// Has the paths fail on which a setting turns on code that only the host can run.
bool failAtSwitches(llvm::Function &function);

/// Whether it allocates or frees, as the next pass may allow.
bool managesMemory(const llvm::Instruction &call);
/// Makes local arrays of all blocks, if none outlives its iteration.
void localiseAllocations(llvm::Function &function, Simplifier &simplifier);

/// Lets the groups of an explicit kernel pass data on, through volatile memory or past atomic
/// operations that order accesses. Throws Refusal if one waits for another.
void fenceAcrossGroups(llvm::Function &function);

/// Makes plain the volatile and atomic accesses that no other thread can see.
void simplifyLocalSynchronisation(LoopCode &code, Simplifier &simplifier);
/// Prepares the others for `makeAtomics`. Returns whether the loop uses a value that one has read.
bool takeAtomicOperations(LoopCode &code);
/// Once memory is described: whether iterations could hand each other data by atomic operations.
bool mayPassDataOn(const LoopCode &code);

/// These replace the types and the instructions that OpenCL C lacks. The first leaves calls of the
/// device library.
bool emulateNarrowReals(llvm::Function &function);
void foldLongDoubles(llvm::Function &function, Simplifier &simplifier);
void expandVectorIntrinsics(llvm::Function &function);
/// Leaves all but the two kinds of inline assembly that only restrain an optimiser.
void expandAssembly(llvm::Function &function);
/// Replaces the casts between numbers and vectors that LLVM leaves by shifts.
void splitVectorCasts(llvm::Function &function);
void splitWideIntegers(llvm::Function &function);
void splitAggregates(llvm::Function &function);

/// Ends the block with `Fail` in place of this instruction and the rest.
void failAt(llvm::Instruction *instruction, bundle::Fault fault);

/// Must come before inlining: keeps the optimiser from copying the calls that lead to a barrier.
void protectBarriers(llvm::Module &module);

/// For OpenMP's teams, before inlining splits them into values.
void takeTeamVariables(LoopCode &code);

/// Turns an explicit kernel's barriers and local variables into pseudo calls.
void takeGroupOperations(LoopCode &code);

/// Has a work-item note its failure and go on, because others wait for it at their barriers.
void deferFailures(llvm::Function &function);

/// Puts a work-item's code in three loops over the grid, and derives its ids from their counters.
void wrapInGrid(LoopCode &code);

/// Once loops are counted: makes those three the nest.
void takeGridAsNest(LoopCode &code);

/// Replaces parameters and globals with uniform values, and finds the constant tables.
void bindInputs(LoopCode &code, const GlobalFinder &findGlobal);

/// Makes the statement after each `atomic` pragma an atomic instruction. With
/// `sparesAccumulations`, those are left for the launch to decide on.
void makeAtomics(llvm::Function &function, bool sparesAccumulations);

/// Makes atomic the updates of shared elements by `&&`, by `||` or by a clause's function.
void makeSharedUpdatesAtomic(LoopCode &code, Simplifier &simplifier);

/// Turns `memcpy`, `memmove` and `memset` into loads and stores.
bool expandMemoryCalls(llvm::Function &function);
void expandMemoryCall(llvm::MemIntrinsic &call);

/// Splits integers that only carry two fields through memory, and those of odd sizes.
bool splitPackedIntegers(llvm::Function &function);

/// Spells out the intrinsics that OpenCL C lacks. Combining would bring them back.
void expandIntrinsics(llvm::Function &function);

/// Gives each access whose pointer is a choice of arrays a branch for each array.
bool splitPointerChoices(llvm::Function &function);

/// The same for all that are left, and for choices within one array.
void settlePointerChoices(llvm::Function &function);

/// The distance between the addresses that are made up for the kernel's own memory.
constexpr std::int64_t madeUpSpacing = std::int64_t(1) << 40;

/// Removes the stores of addresses that nothing loads, which keep their variables in memory.
bool dropUnreadAddresses(llvm::Function &function);
void refuseEscapingAddresses(llvm::Function &function, const LoopCode *code);
/// Makes each pointer that comes from local memory a choice among the arrays that it may lead into.
void resolveStoredPointers(llvm::Function &function);

/// Describes the structures through which the loop follows pointers, and marks its accesses there.
void followLinks(LoopCode &code, Simplifier &simplifier);

/// Leaves pointers only as roots and as subscripts of roots. Others become the host's addresses.
void lowerPointers(llvm::Function &function);

/// The name of a function or a variable as the user wrote it, without its scope.
std::string sourceName(const llvm::GlobalValue &global);

/// Records the clauses' sections whose bounds have become uniform, and privatises variables.
bool takeSections(LoopCode &code);
void refuseRemainingSections(LoopCode &code);

/// Gives each iteration its own copy of the private arrays that are left in memory. A read that may
/// find what an earlier iteration of a thread had left there is checked.
void separateThreadCopies(LoopCode &code, Simplifier &simplifier);

/// Has the host load the values that all iterations share and none writes.
bool hoistUniformLoads(LoopCode &code);

/// Keeps the scalars that the loop writes at fixed addresses in values instead.
bool promoteCells(LoopCode &code);

/// Finds each loop's trip count, and has those that may be dimensions count from 0.
void countLoops(LoopCode &code, Simplifier &simplifier);

/// Turns branches on what iterations carry into selections, which reductions are matched on.
void speculateCarriedBranches(LoopCode &code);
void speculateBranchesOn(LoopCode &code, llvm::ArrayRef<llvm::Value *> values);

/// Makes `if (a[i].x < best.x) best = a[i]` keep the very value that it compares.
void mergeRepeatedLoads(llvm::Function &function);

/// Gives `if (f(i) < f(at)) at = i` a phi for `f(at)`, and returns such phis.
llvm::SmallPtrSet<llvm::PHINode *, 2> deriveKeys(LoopCode &code, llvm::Loop &loop);

/// Makes what iterations carry the work-item's state, and records the loop's results.
void makeState(LoopCode &code);

/// Gives roots, quotients and sines one branch for each stretch of arithmetic, and not one each.
void takeQuickMath(llvm::Function &function);

/// Must come last: the function is no longer in loop-closed form.
void isolateLoopTests(llvm::Function &function);

/// Has the launch fail if the condition holds, while the work-item goes on.
void noteFault(llvm::IRBuilder<> &builder, llvm::Value *condition, bundle::Fault fault);

/// For a scan: a copy of its iteration that does nothing but accumulate.
llvm::Function *sliceIncrement(LoopCode &code, Simplifier &simplifier);

/// These four describe their variant in the kernel, if the loop has one.
llvm::Function *makePhases(LoopCode &code, Simplifier &simplifier);
llvm::Function *makeCrew(LoopCode &code, Simplifier &simplifier, bool hasLanes);
llvm::Function *makeLookahead(LoopCode &code, Simplifier &simplifier);
std::optional<TileParts> makeTiles(LoopCode &code, Simplifier &simplifier);

/// Notes in the kernel if its contraction is a matrix product.
void findProduct(LoopCode &code, const TileParts &parts);

} // namespace tornado

#endif
