// Finds what a marked loop uses from outside, and how the glue should hand each thing over.
#ifndef TORNADO_LIB_FRONTEND_CAPTURES_H
#define TORNADO_LIB_FRONTEND_CAPTURES_H

#include "Search.h"
#include "tornado/Frontend/Unit.h"

namespace tornado {

struct CapturedValue {
  Capture capture;
  /// Null for `this` and for extents.
  const clang::ValueDecl *variable = nullptr;
  /// The size expression of a variable-length array's dimension.
  const clang::Expr *extent = nullptr;
  /// Of the object that the glue points to.
  clang::QualType type;
  bool isUnusedAfter = false, isPerThread = false;
};

/// The sizes of variable-length arrays that a type spells.
llvm::SmallVector<clang::Stmt **> sizeSlotsOf(clang::QualType type);
llvm::SmallVector<clang::Stmt **> writtenSizesOf(clang::Stmt *statement);
/// A statement's children, and the sizes in its types, which Clang's children partly leave out.
llvm::SmallVector<clang::Stmt **> slotsOf(clang::Stmt *statement);

/// Calls `visit` on the slot of every statement under `slot` that runs as part of the same
/// function, children first.
void forEachSlot(clang::Stmt *&slot, llvm::function_ref<void(clang::Stmt *&)> visit);

/// Whether `data()` and `size()` tell where a value's elements are.
bool isContainer(clang::QualType type);

/// One text of glue serves all instantiations, so it hands over what any of them uses.
std::vector<Capture> mergeCaptures(llvm::ArrayRef<std::vector<CapturedValue>> instances);

/// Puts an instance's values in the order of the glue's objects.
std::vector<CapturedValue> inGlueOrder(const std::vector<Capture> &captures,
                                       const std::vector<CapturedValue> &values,
                                       const clang::FunctionDecl *function);

class CaptureFinder {
public:
  CaptureFinder(clang::ASTContext &context, const Source &source)
      : context(context), source(source) {}

  /// Throws Refusal for what the glue cannot name. Global variables are captured only if they are
  /// among `replaced`, and unless it `replacesArrays` only if they are scalars.
  std::vector<CapturedValue> find(const MarkedLoop &marked,
                                  const std::set<std::string> &replaced = {},
                                  bool replacesArrays = false);

private:
  struct Uses {
    unsigned all = 0, escaping = 0, modifying = 0;
  };
  using UseCounts = llvm::DenseMap<const clang::ValueDecl *, Uses>;
  enum class Use { Read, Modify, Escape };

  static void countUses(clang::Stmt *statement, Use use, UseCounts &counts);
  CapturedValue describe(const clang::DeclRefExpr &reference, const MarkedLoop &marked,
                         const UseCounts &inLoop);

  clang::ASTContext &context;
  const Source &source;
  llvm::DenseMap<const clang::FunctionDecl *, UseCounts> usesByFunction;
};

} // namespace tornado

#endif
