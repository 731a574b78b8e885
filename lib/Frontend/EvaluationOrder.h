// Where the language leaves the order of operands open, gcc and Clang choose differently.
#ifndef TORNADO_LIB_FRONTEND_EVALUATIONORDER_H
#define TORNADO_LIB_FRONTEND_EVALUATIONORDER_H

#include "Clang.h"

#include <set>

namespace tornado {

/// Finds expressions such as `f(next(&seed), next(&seed))`, in which one operand may change what
/// another uses. Two accesses are apart only if their variables or their types say so.
class EvaluationOrder {
public:
  explicit EvaluationOrder(const clang::ASTContext &context) : context(context) {}

  struct Conflicts {
    /// The first whose order is open, or null.
    const clang::Expr *open = nullptr;
    /// Whether there is one that C++17 settles: in a call, what names the callee comes before the
    /// arguments, and a shift goes from the left. Under older standards, gcc keeps to that for
    /// members and shifts.
    bool anySettled = false;
  };

  Conflicts findConflicts(clang::Stmt *statement, const clang::FunctionDecl &owner);
  Conflicts findConflicts(const clang::FunctionDecl &function);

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
  };

  class Walk;

  const Summary &summaryOf(const clang::FunctionDecl &definition);
  bool mayMeet(const Access &first, const Access &second) const;
  Conflicts conflictsIn(const Summary &summary, clang::Stmt *within) const;

  const clang::ASTContext &context;
  std::map<const clang::FunctionDecl *, Summary> summaries;
  /// The local variables that a pointer or a reference of unknown origin may lead to.
  llvm::DenseSet<const clang::ValueDecl *> exposed;
};

} // namespace tornado

#endif
