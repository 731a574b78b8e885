// Where the language leaves the order of operands open, gcc and Clang choose differently.
#ifndef TORNADO_LIB_FRONTEND_EVALUATIONORDER_H
#define TORNADO_LIB_FRONTEND_EVALUATIONORDER_H

#include "Search.h"

#include <set>

namespace tornado {

/// Finds expressions such as `f(next(&seed), next(&seed))`, in which one operand may change what
/// another uses. Two accesses are apart only if their variables or their types say so.
class EvaluationOrder {
public:
  EvaluationOrder(const clang::ASTContext &context, const Findings &findings,
                  clang::CodeGenerator &generator);

  struct Conflicts {
    /// The first whose order is open, or null.
    const clang::Expr *open = nullptr;
    /// Whether there is one that C++17 settles: in a call, what names the callee comes before the
    /// arguments, a shift or a comma goes from the left, and an assignment from the right. Under
    /// older standards, gcc keeps to that for members, shifts and commas.
    bool anySettled = false;
    /// What only the link step can decide, in the notation of `attribute::openOrders`.
    std::set<std::string> undecided{};
  };

  Conflicts findConflicts(clang::Stmt *statement, const clang::FunctionDecl &owner);
  Conflicts findConflicts(const clang::FunctionDecl &function);
  /// What its declaration does not let a caller expect, for `attribute::hiddenAccesses`.
  std::set<std::string> findHiddenAccesses(const clang::FunctionDecl &definition);

private:
  /// Where an object is. With no variable and not `isPointee`, it may be anywhere.
  struct Location {
    const clang::ValueDecl *variable = nullptr;
    /// Whether it lies behind the variable, or without one behind `this`.
    bool isPointee = false;
    /// A temporary has no other name.
    bool isTemporary = false;

    bool isVariable() const { return variable && !isPointee; }
    auto operator<=>(const Location &) const = default;
  };

  struct Access {
    Location location;
    /// Null where the type may stand for any other.
    const clang::Type *type = nullptr;
    const clang::FieldDecl *field = nullptr;
    bool writes = false, isInCall = false;
    /// Whether it stands for what a call prints, which meets nothing else.
    bool isOutput = false;
    /// If it stands for the hidden accesses of another file's function: that, or null for any.
    std::optional<const clang::FunctionDecl *> unseen{};
    /// The function that makes it, among those that the present one calls directly.
    const clang::FunctionDecl *callee = nullptr;

    auto operator<=>(const Access &) const = default;
  };
  using Accesses = std::set<Access>;

  /// Operands of which some write.
  struct Rivalry {
    const clang::Expr *expression;
    Accesses earlier, later;
    bool isSettled;
  };

  struct Summary {
    /// What its callers can see.
    Accesses accesses;
    std::vector<Rivalry> rivalries;
    /// The locations behind its parameters whose addresses it may keep or return.
    std::set<Location> kept;
    /// Where the reference or the pointer that it returns leads.
    Location returned;
  };

  class Walk;

  const Summary &summaryOf(const clang::FunctionDecl &definition);
  std::vector<const clang::FunctionDecl *> overridesOf(const clang::CXXMethodDecl *method) const;
  /// The definitions of the file that a virtual call, or one through a pointer, may lead to.
  std::vector<const clang::FunctionDecl *> targetsOf(const clang::CallExpr &call) const;
  bool mayMeet(const Access &first, const Access &second) const;
  /// A write that the callee's code shows to be its own affair becomes a read.
  Access narrowed(Access access) const;
  /// Slow, so it is only for operands that seem to conflict.
  bool conflictsOnceInlined(const Rivalry &rivalry) const;
  static std::string kindOf(const Access &access);
  std::string symbolOf(const clang::FunctionDecl *function) const;
  Conflicts conflictsIn(const Summary &summary, clang::Stmt *within) const;

  const clang::ASTContext &context;
  clang::CodeGenerator &generator;
  /// The file's own functions, and all others whose addresses it takes.
  llvm::SetVector<const clang::FunctionDecl *> possibleTargets;
  std::map<const clang::FunctionDecl *, Summary> summaries;
  /// The functions that the outermost call of `summaryOf` has come to, and those still in a walk.
  std::vector<const clang::FunctionDecl *> fresh;
  llvm::DenseSet<const clang::FunctionDecl *> unfinished;
  bool hasMetRecursion = false;
  mutable llvm::DenseMap<const clang::FunctionDecl *, bool> keepsToItself;
  /// The local variables that a pointer or a reference of unknown origin may lead to.
  llvm::DenseSet<const clang::ValueDecl *> exposed;
};

} // namespace tornado

#endif
