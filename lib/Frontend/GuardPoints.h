// Finds the places in a function where guards go. Blocks and branches are guarded part by part. A
// loop is guarded as a whole, so that it runs as fast as before, unless it leads to marked loops.
#ifndef TORNADO_LIB_FRONTEND_GUARDPOINTS_H
#define TORNADO_LIB_FRONTEND_GUARDPOINTS_H

#include "Reach.h"
#include "tornado/Frontend/Unit.h"

namespace tornado {

/// What a point guards in one instance. With nothing set, that does nothing.
struct GuardedCode {
  clang::Stmt *statement = nullptr;
  /// Whether the statement is an expression whose value is used.
  bool isResult = false;
  const clang::CXXDestructorDecl *destructor = nullptr;
  /// As for a `HostStatement`.
  std::optional<std::string> obstacle = {};
  bool isThreaded = false;
};

struct PlacedGuard {
  GuardPoint point;
  /// For each instance.
  std::vector<GuardedCode> code;
};

struct GuardPlan {
  /// In the order of their glue.
  std::vector<PlacedGuard> guards;
  /// The `parallel` pragmas around which all code is guarded.
  std::set<unsigned> pragmas;
  bool meetsTeam = false, startsTeam = false, mapsForOpenMp = false, mapsForOpenAcc = false;
};

/// Why a function can have no guards, as in "it calls 'setjmp'".
struct Unguardable {
  std::string reason;
};

/// Throws Unguardable.
GuardPlan placeGuards(const Definition &definition, const Reach &reach, const Source &source);

} // namespace tornado

#endif
