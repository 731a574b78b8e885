// The frontend takes another file's function to do what its declaration shows. Where the order of
// operands hangs on that, the link step looks at what the function really does.
#ifndef TORNADO_LIB_TRANSLATOR_LINKEDORDER_H
#define TORNADO_LIB_TRANSLATOR_LINKEDORDER_H

#include "tornado/Support/Refusal.h"

#include <llvm/IR/Module.h>

namespace tornado {

class CallTargets;

/// For a loop whose callees have not been inlined.
std::optional<Refusal> findOpenOrder(llvm::Function &loop, const CallTargets &targets);

} // namespace tornado

#endif
