// All members of a crew run the code between its shared loops, but only its leader changes memory.
#ifndef TORNADO_LIB_TRANSFORMS_LEADERS_H
#define TORNADO_LIB_TRANSFORMS_LEADERS_H

#include "Passes.h"

namespace tornado {

/// Leaves the block's stores, and the loads that only they need, to member 0, and puts the fences
/// of loop number `loop` around them. Returns the other loads.
std::vector<llvm::Instruction *> leaveStoresToLeader(llvm::BasicBlock &block, llvm::Value *member,
                                                     Index loop);

} // namespace tornado

#endif
