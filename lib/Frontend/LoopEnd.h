// Finds how a time loop of the host's ends, so that the runtime can tell how long it will go on.
#ifndef TORNADO_LIB_FRONTEND_LOOPEND_H
#define TORNADO_LIB_FRONTEND_LOOPEND_H

#include "Source.h"

namespace tornado {

struct LoopEnd {
  /// The token after the condition.
  unsigned token = 0;
  /// Both sides of each comparison in the condition. They may be evaluated once more after it.
  std::vector<std::string> operands;
  /// Whether a jump may leave the loop while its condition holds.
  bool mayComeSooner = false;

  bool operator==(const LoopEnd &) const = default;
};

/// Nothing if the condition can fail in another way than that two numbers meet.
std::optional<LoopEnd> findLoopEnd(clang::Stmt *loop, const Source &source);

} // namespace tornado

#endif
