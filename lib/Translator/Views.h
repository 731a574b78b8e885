// Looks for callers that hand a loop's function two views of one array.
#ifndef TORNADO_LIB_TRANSLATOR_VIEWS_H
#define TORNADO_LIB_TRANSLATOR_VIEWS_H

#include "tornado/Bundle/Bundle.h"
#include "tornado/Support/Refusal.h"

#include <optional>

namespace llvm {
class Module;
} // namespace llvm

namespace tornado {

/// An array that a loop writes, and another that it uses.
struct ArrayPair {
  std::string written, other;
  /// Whether it uses the same elements of both, so that they may be one array.
  bool haveSameSubscripts = true;
};

std::vector<ArrayPair> pairsOfArrays(const bundle::Kernel &kernel);

/// Why the loop at this place must not be marked, if a call in the module shows that.
std::optional<Refusal> findOverlappingViews(llvm::Module &module, const Place &loop,
                                            const std::vector<ArrayPair> &pairs);

} // namespace tornado

#endif
