// The headers of the compiler and of the C and C++ libraries are written for each compiler that
// reads them, and mean the same to all. Any other header is compared as the user's code is.
#ifndef TORNADO_LIB_FRONTEND_TOOLCHAIN_H
#define TORNADO_LIB_FRONTEND_TOOLCHAIN_H

#include "Clang.h"

namespace tornado {

/// For a system header that no other header of the toolchain's has included.
bool isToolchainHeader(llvm::StringRef path);

/// Defines built-in functions that newer versions of Clang have dropped, and that libraries call
/// when they take it for gcc.
void restoreGccBuiltins(clang::Preprocessor &preprocessor);

/// The macros that say which compiler is reading. While they are the host's, code that asks takes
/// the same branches for both compilers.
class CompilerIdentity {
public:
  explicit CompilerIdentity(clang::Preprocessor &preprocessor) : preprocessor(preprocessor) {}

  /// Does nothing unless the driver has handed over the host's macros.
  void present(bool asHost, clang::SourceLocation at);

private:
  bool readHostMacros();

  clang::Preprocessor &preprocessor;
  /// The definitions that are not in force. Null stands for an undefined macro.
  std::vector<std::pair<clang::IdentifierInfo *, clang::MacroInfo *>> others;
  bool isHost = false;
};

} // namespace tornado

#endif
