// Code that both compilers read alike, and that only one of them acts on.
#ifndef TORNADO_LIB_FRONTEND_DIALECT_H
#define TORNADO_LIB_FRONTEND_DIALECT_H

#include "Source.h"

namespace tornado {

/// The attributes and pragmas that Clang or a device ignores.
struct IgnoredExtensions {
  /// The stretches under them, unless they are known to change no result.
  std::vector<Difference> differences;
  /// Whether one may turn off what -Ofast has turned on, or the fusing of products with sums.
  bool mayEndFastMath = false, mayEndContraction = false;
};

IgnoredExtensions findIgnoredExtensions(const Source &source, const HostTokens &host,
                                        const clang::Preprocessor &preprocessor);

/// In C, gcc computes with a bit-field of 33 to 63 bits in that many bits, and Clang in 64. Returns
/// an operand for which that matters, or null.
const clang::Expr *findWideBitField(clang::Stmt *code, const clang::ASTContext &context);

} // namespace tornado

#endif
