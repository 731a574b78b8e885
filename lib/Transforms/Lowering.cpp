#include "LoopCopy.h"
#include "Order.h"

#include "tornado/Analysis/Analyses.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Verifier.h>

using namespace llvm;

namespace tornado {
namespace {

/// Each round follows pointers one level further, and few programs have more than four.
constexpr unsigned maxRounds = 64;

/// TORNADO_DUMP_IR shows the function after each stage.
void checkpoint(const Function &function, const char *stage) {
  if (std::getenv("TORNADO_DUMP_IR"))
    errs() << "; after " << stage << '\n' << function << '\n';
  std::string problems;
  raw_string_ostream stream(problems);
  if (verifyFunction(function, &stream))
    throw std::logic_error(std::string("invalid IR after ") + stage + ": " + problems);
}

std::size_t countLocals(Function &function) {
  return count_if(instructions(function), IsaPred<AllocaInst>);
}

} // namespace

Lowering::Lowering(GlobalFinder findGlobal, std::function<void(StringRef)> supply)
    : findGlobal(std::move(findGlobal)), simplifier(std::make_unique<Simplifier>()),
      inliner(std::make_unique<Inliner>(*simplifier, std::move(supply))) {}

Lowering::~Lowering() = default;

void Lowering::lower(LoopCode &code) {
  if (code.outlined.isWorkItem)
    return lowerWorkItem(code);
  Function &function = code.function;
  forgetEarlierRecords(function);
  inliner->flatten(function);
  if (takeOutput(code, findGlobal))
    simplifier->tidy(function);
  localiseAllocations(function, *simplifier);
  if (failAtSwitches(function))
    simplifier->tidy(function);
  lowerInlined(code);
  separateThreadCopies(code, *simplifier);
  makeSharedUpdatesAtomic(code, *simplifier);
  countLoops(code, *simplifier);
  speculateCarriedBranches(code);
  checkpoint(function, "counting loops");
  makeState(code);
  checkpoint(function, "making state");

  code.kernel.mayFail = any_of(instructions(function), [](Instruction &instruction) {
    return isPseudo(&instruction, Pseudo::Fail) || isPseudo(&instruction, Pseudo::Print);
  });
  findNest(code);
  describeMemory(code);
  if (!code.outlined.isVouchedFor || mayPassDataOn(code))
    code.kernel.trustedDepth = 0;
  if (code.outlined.isSequential && !code.outlined.isVouchedFor &&
      isPlainLoop(code, RowAccess::Writing) && isWavefront(code))
    code.kernel.carried = bundle::Carried::Wavefront;
  else
    refuseDependences(code);
}

/// The user has placed the parallelism, so there is no state, no proof and no variant to find.
void Lowering::lowerWorkItem(LoopCode &code) {
  Function &function = code.function;
  if (code.outlined.isThreadOfTeam)
    takeTeamVariables(code);
  protectBarriers(*function.getParent());
  inliner->flatten(function);
  takeGroupOperations(code);
  if (code.hasBarriers) {
    simplifier->normaliseLoops(function);
    deferFailures(function);
  }
  wrapInGrid(code);
  simplifier->tidy(function);
  lowerInlined(code);
  countLoops(code, *simplifier);
  checkpoint(function, "counting loops");
  code.kernel.mayFail = any_of(instructions(function), [](Instruction &instruction) {
    return isPseudo(&instruction, Pseudo::Fail) || isPseudo(&instruction, Pseudo::FailIf);
  });
  takeGridAsNest(code);
  describeMemory(code);
}

void Lowering::lowerInlined(LoopCode &code) {
  Function &function = code.function;
  splitAggregates(function);
  expandAssembly(function);
  expandVectorIntrinsics(function);
  if (emulateNarrowReals(function))
    inliner->flatten(function);
  checkpoint(function, "inlining");
  simplifyLocalSynchronisation(code, *simplifier);
  if (code.outlined.isWorkItem)
    fenceAcrossGroups(function);
  refuseHostCode(function);
  refuseExcessiveSize(function);

  bindInputs(code, findGlobal);
  bool usesAtomicValues = takeAtomicOperations(code);
  makeAtomics(function, /*sparesAccumulations=*/!code.outlined.isWorkItem && !usesAtomicValues);
  findUniforms(code);
  refuseRemainingSections(code);
  checkpoint(function, "finding uniform values");

  legalise(function, &code);
}

void Lowering::findUniforms(LoopCode &code) {
  Function &function = code.function;
  bool isCombined = false;
  for (unsigned round = 0; round < maxRounds; ++round) {
    // Each step waits for those before it to settle: a cell, for one, must have all its accesses.
    if (splitPointerChoices(function) || takeSections(code) || hoistUniformLoads(code)) {
      simplifier->tidy(function);
      isCombined = false;
    } else if (!isCombined || splitPackedIntegers(function) ||
               simplifier->unrollOverLocals(function) || simplifier->openSingleTrips(function) ||
               expandMemoryCalls(function) || dropUnreadAddresses(function) ||
               (!code.outlined.isWorkItem && promoteCells(code))) {
      simplifier->combine(function);
      // Combining can bring back choices of pointers, so it is repeated only for locals that
      // splitting them has turned into values.
      std::size_t locals = countLocals(function);
      if (splitPointerChoices(function) && locals)
        simplifier->tidy(function);
      isCombined = countLocals(function) == locals;
    } else {
      return;
    }
  }
  throw Refusal{Reason::TooLarge,
                {},
                "it follows pointers through more than " + std::to_string(maxRounds / 2) +
                    " levels"};
}

void Lowering::legalise(Function &function, LoopCode *code) {
  splitAggregates(function);
  splitVectorCasts(function);
  expandIntrinsics(function);
  splitWideIntegers(function);
  refuseEscapingAddresses(function, code);
  resolveStoredPointers(function);
  settlePointerChoices(function);
  if (code)
    followLinks(*code, *simplifier);
  lowerPointers(function);
  simplifier->normaliseLoops(function);
  checkpoint(function, "lowering pointers");
  refuseUnprintable(function);
}

void Lowering::lowerCombiner(Function &combiner) {
  inliner->flatten(combiner);
  refuseHostCode(combiner);
  refuseExcessiveSize(combiner);
  do
    simplifier->combine(combiner);
  while (splitPackedIntegers(combiner) || expandMemoryCalls(combiner));
  splitPointerChoices(combiner);
  legalise(combiner, nullptr);
  for (const MemoryAccess &access : MemoryAccess::allIn(combiner))
    if (!isa<Argument, AllocaInst>(access.address().root))
      throw Refusal{Reason::UnsupportedCode, placeOf(access.instruction),
                    "the function of a reduction uses more than its two arguments"};
}

Function *Lowering::makeBody(const LoopCode &code, unsigned depth) {
  LoopCopy copy(code);
  checkSharedExtremes(code, *copy.function);
  copy.openNest(depth);
  Function *body = copy.release();
  simplifier->prune(*body);
  simplifier->normaliseLoops(*body);
  isolateLoopTests(*body);
  checkpoint(*body, "opening the nest");
  return body;
}

Function *Lowering::makeCrewBody(LoopCode &code) {
  Function *body = makeCrew(code, *simplifier, /*hasLanes=*/true);
  if (body && !findMemberValues(*body)) {
    body->eraseFromParent();
    body = makeCrew(code, *simplifier, /*hasLanes=*/false);
  }
  if (body)
    checkpoint(*body, "sharing among a crew");
  return body;
}

Function *Lowering::makeLookaheadBody(LoopCode &code) {
  Function *body = makeLookahead(code, *simplifier);
  if (body)
    checkpoint(*body, "looking ahead");
  return body;
}

Function *Lowering::makePhasedBody(LoopCode &code) {
  Function *body = makePhases(code, *simplifier);
  if (body)
    checkpoint(*body, "mapping the tree of loops");
  else
    code.kernel.phased = {};
  return body;
}

Function *Lowering::makeIncrement(LoopCode &code) {
  if (!code.kernel.outputs.empty())
    throw Refusal{
        Reason::InputOutput, {}, "it prints, and uses the running value of an accumulation"};
  Function *body = sliceIncrement(code, *simplifier);
  checkpoint(*body, "slicing a scan");
  return body;
}

std::optional<TileParts> Lowering::makeTileParts(LoopCode &code) {
  std::optional<TileParts> parts = makeTiles(code, *simplifier);
  if (parts) {
    checkpoint(*parts->end, "tiling");
    findProduct(code, *parts);
  }
  return parts;
}

} // namespace tornado
