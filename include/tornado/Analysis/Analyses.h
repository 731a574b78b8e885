// The analyses that the pipeline calls. All throw Refusal for a loop that cannot have a kernel.
#ifndef TORNADO_ANALYSIS_ANALYSES_H
#define TORNADO_ANALYSIS_ANALYSES_H

#include "tornado/Analysis/LoopCode.h"

namespace llvm {
class Loop;
class LoopInfo;
} // namespace llvm

namespace tornado {

/// Refuses volatile and atomic accesses that the user wrote.
void refuseSynchronisation(llvm::Function &function);

/// Refuses the calls that inlining has left and that no device has.
void refuseCalls(llvm::Function &function);

/// Refuses the instructions and types that OpenCL C lacks.
void refuseUnprintable(llvm::Function &function);

/// The OpenCL C function for a call of the math library or an LLVM intrinsic, or empty.
std::string mathFunctionOf(const llvm::CallBase &call);

/// The marked loop.
llvm::Loop &rootLoop(const llvm::LoopInfo &loops);

/// Larger local arrays, and those of variable length, lie in the work buffer.
bool fitsPrivateMemory(const llvm::AllocaInst &local);

/// Fills in the kernel's regions, arrays, accesses and extents.
void describeMemory(LoopCode &code);

/// Refuses a loop in which an iteration certainly reads what another writes.
void refuseDependences(LoopCode &code);

/// Finds the inner loops that can be further dimensions.
void findNest(LoopCode &code);

} // namespace tornado

#endif
