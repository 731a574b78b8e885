#ifndef TORNADO_ANALYSIS_CYCLES_H
#define TORNADO_ANALYSIS_CYCLES_H

#include <llvm/IR/Instruction.h>

namespace tornado {

/// Roughly what a core of the host takes for an instruction of a lowered loop.
unsigned cyclesOf(const llvm::Instruction &instruction);

} // namespace tornado

#endif
