#include "tornado/Analysis/Cycles.h"

#include "tornado/Analysis/Analyses.h"
#include "tornado/Analysis/Pseudo.h"

using namespace llvm;

namespace tornado {

unsigned cyclesOf(const Instruction &instruction) {
  constexpr unsigned callCycles = 20, divisionCycles = 5, barrierCycles = 1000;
  if (isa<PHINode, CastInst, GetElementPtrInst>(instruction))
    return 0;
  if (isPseudo(&instruction, Pseudo::Barrier))
    return barrierCycles;
  if (const auto *call = dyn_cast<CallInst>(&instruction); call && !mathFunctionOf(*call).empty())
    return callCycles;
  return instruction.isIntDivRem() || instruction.getOpcode() == Instruction::FDiv ? divisionCycles
                                                                                   : 1;
}

} // namespace tornado
