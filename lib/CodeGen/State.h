// The code by which work-items start, combine and finish what they accumulate.
#ifndef TORNADO_LIB_CODEGEN_STATE_H
#define TORNADO_LIB_CODEGEN_STATE_H

#include "Program.h"

namespace tornado {

bool hasState(const LoopCode &code);

/// `state_t`, and the functions `start` and `combine`.
std::string printState(Program &program, llvm::ArrayRef<llvm::Function *> combiners);

/// The kernel `finish`, which one group runs to combine the partial results.
std::string printFinish(Program &program);

/// What an iteration starts from in a field, and what it leaves there if that has come to `value`.
std::string valueToResume(Program &program, unsigned index);
std::string valueToKeep(Program &program, unsigned index, const std::string &value);

} // namespace tornado

#endif
