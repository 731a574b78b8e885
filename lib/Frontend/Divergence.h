// Decides whether code that the two compilers see differently can affect a loop.
#ifndef TORNADO_LIB_FRONTEND_DIVERGENCE_H
#define TORNADO_LIB_FRONTEND_DIVERGENCE_H

#include "Search.h"

namespace tornado {

/// The declarations of all functions and variables that a function of the module can reach.
std::vector<const clang::NamedDecl *> reachedDeclarations(clang::CodeGenerator &generator,
                                                          const llvm::Function *start);

/// Starts from the code that a kernel is made of, and follows every name in it to the declarations
/// of that name. Going by name errs on the safe side, and also finds what the AST has folded away.
/// C++ programs declare a pointer to an array of variable size in one way for each compiler. This
/// is an expression that holds if the host's has the same elements, or empty for other variables.
std::string shapeTestFor(const clang::ValueDecl &variable, const clang::ASTContext &context);

class DivergenceCheck {
public:
  DivergenceCheck(const Source &source, const Findings &findings);

  /// `uses` are the functions and types that the loop reaches. The glue checks the declarations
  /// of `tested` itself.
  const Difference *affecting(const MarkedLoop &marked,
                              llvm::ArrayRef<const clang::NamedDecl *> uses,
                              llvm::ArrayRef<const clang::NamedDecl *> tested) const;
  const Difference *affecting(const clang::NamedDecl &declaration) const;

private:
  class Walk;
  using NameIndex = llvm::StringMap<std::vector<const clang::NamedDecl *>>;

  const Source &source;
  NameIndex declarations;
  /// The differences outside all functions' bodies, where the host may declare something more.
  std::vector<const Difference *> amongDeclarations;
};

} // namespace tornado

#endif
