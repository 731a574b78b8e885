// The analyses that the pipeline calls. All throw Refusal for a loop that cannot have a kernel.
#ifndef TORNADO_ANALYSIS_ANALYSES_H
#define TORNADO_ANALYSIS_ANALYSES_H

#include "tornado/Analysis/LoopCode.h"

namespace llvm {
class Loop;
class LoopInfo;
} // namespace llvm

namespace tornado {

/// Refuses `long double`, volatile objects, and the calls that inlining has left and no device has.
void refuseHostCode(llvm::Function &function);
bool deviceCanMake(const llvm::CallBase &call);
/// Whether the link step has taken its body away, because it needs the host's threads.
bool isWithheld(const llvm::Function &function);
/// Whether it is a call for the number of OpenMP's thread.
bool asksForThread(const llvm::Value *value);

/// Refuses the instructions and types that OpenCL C lacks.
void refuseUnprintable(llvm::Function &function);

/// With its scope, but without the arguments of templates, which can fill a screen.
std::string readableName(const llvm::Function &function);

/// The OpenCL C function for a call of the math library or an LLVM intrinsic, or empty.
std::string mathFunctionOf(const llvm::CallBase &call);
std::string mathFunctionOf(const llvm::Function &callee);

/// The marked loop.
llvm::Loop &rootLoop(const llvm::LoopInfo &loops);

/// Larger local arrays, and those of variable length, lie in the work buffer.
bool fitsPrivateMemory(const llvm::AllocaInst &local);

/// Fills in the kernel's regions, arrays, accesses and extents.
void describeMemory(LoopCode &code);

/// Refuses a loop in which an iteration certainly reads what another writes.
void refuseDependences(LoopCode &code);

/// Whether both loops of a plain nest of two pass elements on to their next iterations.
bool isWavefront(const LoopCode &code);

/// The line of one of the kernel's accesses.
Place placeOfAccess(LoopCode &code, const bundle::Access &access);

/// What the subscripts say of a loop that nobody has vouched for. The proof is made at launch.
struct Judgement {
  /// Whether that can fail only if arrays, or their rows, overlap.
  bool isLikely = true;
  /// Why a pragma, which is taken on trust, would not be safe.
  std::optional<Refusal> doubt;
};

/// Refuses the loop if no launch could prove it independent, or if it is too short to matter.
Judgement judgeIndependence(LoopCode &code);

/// Finds the inner loops that can be further dimensions.
void findNest(LoopCode &code);

} // namespace tornado

#endif
