// Decides which functions get guards.
#ifndef TORNADO_LIB_FRONTEND_REACH_H
#define TORNADO_LIB_FRONTEND_REACH_H

#include "Search.h"

namespace tornado {

/// One text of a function, with its instantiations.
struct Definition {
  std::vector<clang::FunctionDecl *> instances;
  TokenRange body;
  llvm::SmallPtrSet<Definition *, 4> callees, scheduledCallees;
  /// The callees that it has in loops, and whether it is or lies below such a one of another's.
  llvm::SmallPtrSet<Definition *, 4> repeatedCallees;
  bool hasLoop = false, isRepeated = false;
  bool hasPragma = false, callsOtherFile = false;
  /// Whether it reaches a marked loop, or may; and whether only the link step can tell.
  bool reaches = false, isTentative = false;

  bool isRecursive() const;
};

class Reach {
public:
  Reach(const Source &source, const Findings &findings, bool wholeProgram);

  /// Whether the statement itself has a pragma, or a call that may take over data on a device.
  bool leadsToLoops(clang::Stmt *statement) const;
  /// Whether it is a function of the user's that another file defines.
  bool isInOtherFile(const clang::FunctionDecl &function) const;

  /// By the first token of the body.
  std::map<unsigned, Definition> definitions;

private:
  void addCalls(Definition &definition, clang::Stmt *statement, bool isScheduled, bool isInLoop);
  /// The definitions that a call may reach, through a pointer or a virtual function too.
  llvm::SmallVector<Definition *, 1> targetsOf(const clang::Stmt *statement) const;
  bool mayLeaveFile(const clang::Stmt *statement) const;
  Definition *definitionOf(const clang::FunctionDecl *function) const;
  void spreadToCallers(bool asTentative);

  const Source &source;
  bool wholeProgram;
  /// The virtual functions by their names, and those that pointers can have by their types.
  llvm::DenseMap<const void *, llvm::SmallVector<Definition *, 1>> indirectTargets;
  llvm::DenseMap<const clang::FunctionDecl *, Definition *> byInstance;
};

/// The statement's parts that run as part of the same function.
llvm::SmallVector<clang::Stmt *> partsOf(clang::Stmt *statement);

bool anyPart(clang::Stmt *statement, llvm::function_ref<bool(clang::Stmt *)> test);

} // namespace tornado

#endif
