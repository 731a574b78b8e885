// Emits statements of the user's as a function of their own. They are not copied: references to
// outside variables are swapped for parameters, the function is emitted, and the swaps are undone.
#ifndef TORNADO_LIB_FRONTEND_FUNCTIONMAKER_H
#define TORNADO_LIB_FRONTEND_FUNCTIONMAKER_H

#include "Captures.h"
#include "NodeMaker.h"

namespace tornado {

class FunctionMaker : protected NodeMaker {
public:
  /// `values` has an entry for each of the glue's objects, with a null type if this instantiation
  /// does not use it.
  FunctionMaker(clang::SourceRange range, const std::vector<CapturedValue> &values,
                clang::ASTContext &context, clang::CodeGenerator &generator)
      : NodeMaker(range, context), values(values), generator(generator) {}
  ~FunctionMaker() { undo(); }
  FunctionMaker(const FunctionMaker &) = delete;
  FunctionMaker &operator=(const FunctionMaker &) = delete;

  /// These three hold until the function has been emitted.
  void swap(clang::Stmt *&slot, clang::Stmt *replacement);
  void replaceVariable(clang::Stmt *code, const clang::VarDecl *old, clang::VarDecl *replacement);
  void rename(clang::VarDecl &variable, const std::string &name);

protected:
  std::vector<OutlinedObject> objects() const;

  /// A function that takes untyped pointers, so that no extent is evaluated on entry.
  clang::FunctionDecl *declare(const std::string &name, std::size_t count);
  /// Makes the body use the function's first parameters for the values.
  void redirectCaptures(clang::Stmt *&body, clang::FunctionDecl *function);
  void emit(clang::FunctionDecl *function, clang::Stmt *body);
  void undo();

  clang::Expr *objectBehind(clang::ParmVarDecl *parameter, clang::QualType type,
                            clang::SourceLocation at);

  const std::vector<CapturedValue> &values;
  clang::CodeGenerator &generator;

private:
  clang::Expr *pointerIn(clang::ParmVarDecl *parameter, clang::QualType pointer,
                         clang::SourceLocation at);
  /// Makes all array types with this size expression read the parameter instead, and returns a
  /// declaration that has the size evaluated.
  clang::Stmt *redirectExtent(const clang::Expr *extent, clang::ParmVarDecl *parameter);

  std::vector<std::pair<clang::Stmt **, clang::Stmt *>> swapped;
  std::vector<std::pair<clang::VarDecl *, clang::DeclarationName>> renamed;
  /// By replacement. Not all references have a slot that outlives the walk that finds them.
  llvm::DenseMap<clang::Stmt *, clang::Stmt *> originals;
  clang::Stmt *redirected = nullptr;
};

} // namespace tornado

#endif
