#ifndef TORNADO_LIB_FRONTEND_JUMPS_H
#define TORNADO_LIB_FRONTEND_JUMPS_H

#include "Reach.h"

namespace tornado {

/// The `goto`s and `switch`es of a function, which must not bypass a guard or a cleanup.
class Jumps {
public:
  Jumps(clang::Stmt *body, const Source &source);

  /// Whether control can land within these tokens from outside them.
  bool enter(TokenRange range) const;
  bool hasLabels = false;
  /// Why the function can have no frame, or null.
  const char *obstacle = nullptr;

private:
  /// From a token to a token.
  std::vector<std::pair<unsigned, unsigned>> jumps;
};

/// Whether it has a label, or a `case`, `break` or `continue` that belongs to a statement around
/// it.
bool isTiedToSurroundings(clang::Stmt *statement);

/// Whether a loop's body has a jump that may end the loop.
bool mayLeave(clang::Stmt *body);

} // namespace tornado

#endif
