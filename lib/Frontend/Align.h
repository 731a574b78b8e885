// Matches Clang's tokens with the host compiler's, which differ in the macros of system headers,
// and wherever the program tests which compiler reads it.
#ifndef TORNADO_LIB_FRONTEND_ALIGN_H
#define TORNADO_LIB_FRONTEND_ALIGN_H

#include "HostTokens.h"

#include <set>

namespace tornado {

/// A stretch in which the two compilers see different code.
struct Difference {
  /// Clang's tokens. They are none if only the host has code here.
  unsigned begin = 0, end = 0;
  std::set<std::string> hostWords;
  Place place;
  /// Set where the tokens are the same, and their meaning is not.
  std::string cause;
};

/// Sets where each token stands in the host's output, and returns the differences in order.
std::vector<Difference> align(TokenStream &stream, const HostTokens &host);

} // namespace tornado

#endif
