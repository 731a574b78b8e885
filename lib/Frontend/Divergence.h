// Decides whether code that the two compilers see differently can affect a loop.
#ifndef TORNADO_LIB_FRONTEND_DIVERGENCE_H
#define TORNADO_LIB_FRONTEND_DIVERGENCE_H

#include "Search.h"

namespace tornado {

/// C++ programs declare a pointer to an array of variable size in one way for each compiler. This
/// is an expression that holds if the host's has the same elements, or empty for other variables.
std::string shapeTestFor(const clang::ValueDecl &variable, const clang::ASTContext &context);

/// The statements that hold the difference, if the host's only declare such pointers, and so touch
/// no memory.
std::optional<TokenRange> viewsDeclaredAround(const Difference &difference, const Source &source);

/// Starts from the code that a kernel is made of, and follows every name in it to the declarations
/// of that name. Going by name errs on the safe side, and also finds what the AST has folded away.
/// A function's body counts only if the kernel calls it, or if it can decide a constant or a type.
class DivergenceCheck {
public:
  DivergenceCheck(const clang::ASTContext &context, const Source &source);

  /// `uses` are the functions and types that the loop reaches. The glue checks the declarations
  /// of `tested` itself. Both throw Refusal.
  void check(const MarkedLoop &marked, llvm::ArrayRef<const clang::NamedDecl *> uses,
             llvm::ArrayRef<const clang::NamedDecl *> tested);
  void check(const clang::NamedDecl &declaration);

private:
  class Walk;
  using NameIndex = llvm::StringMap<std::vector<const clang::NamedDecl *>>;

  void index(const clang::DeclContext &scope, std::vector<TokenRange> &bodies);

  const Source &source;
  NameIndex declarations;
  /// The closing brace of each body that matters only when it is called, by its opening one.
  llvm::DenseMap<unsigned, unsigned> calledBodies;
  /// The differences outside all functions' bodies, where the host may declare something more.
  std::vector<const Difference *> amongDeclarations;
  /// The names from which an earlier walk has found no difference.
  llvm::StringSet<> agreedNames;
};

} // namespace tornado

#endif
