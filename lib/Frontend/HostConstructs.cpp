#include "HostConstructs.h"

#include "Liveness.h"
#include "Mentions.h"
#include "Reach.h"
#include "Search.h"

using namespace clang;

namespace tornado {
namespace {

bool hasOnlyPure(const Directive &directive, std::initializer_list<StringRef> words) {
  return llvm::all_of(directive.clauses, [&](const Clause &clause) {
    return llvm::is_contained(words, clause.name) && !clause.mayHaveSideEffect();
  });
}

/// Whether it runs the statement, or each of its iterations, once and before it ends.
bool runsOnce(const Directive &directive, Stmt *statement) {
  if (!directive.isLoop())
    return hasOnlyPure(directive, {"target", "map", "is_device_ptr"});
  bool startsThreads = directive.hasAny({"parallel", "teams"});
  return bodyOfFor(statement) && !(startsThreads && directive.has("nowait")) &&
         std::ranges::count(directive.clauses, "parallel", &Clause::name) <= 1 &&
         directive.has("teams") == directive.has("distribute") &&
         (directive.has("for") || !directive.has("parallel")) &&
         !(directive.has("target") && directive.has("nowait")) &&
         hasOnlyPure(directive,
                     {"target",    "teams",       "distribute", "parallel",     "for",
                      "simd",      "map",         "private",    "firstprivate", "lastprivate",
                      "reduction", "shared",      "default",    "schedule",     "collapse",
                      "nowait",    "ordered",     "proc_bind",  "if",           "num_threads",
                      "num_teams", "thread_limit"});
}

/// A clause's expression has no guard.
bool readsMemory(const Clause &clause) {
  return clause.name != "map" && llvm::any_of(clause.arguments, [](StringRef token) {
           return llvm::is_contained({"[", "*", "->", ".", "("}, token);
         });
}

/// Whether the values that a thread's copy starts with could lead it elsewhere.
bool copyMayMislead(VarDecl &variable, const Directive &directive, Stmt *statement) {
  QualType type = variable.getType().getNonReferenceType();
  if (variable.getTLSKind() ||
      (directive.isLoop() && mayCountAcrossIterations(variable, statement)))
    return true;
  if (!directive.listing(variable, {"private", "firstprivate", "lastprivate", "reduction"}))
    return false;
  // A callee that names it means the original.
  if (!variable.isLocalVarDeclOrParm() &&
      anyPart(statement, llvm::IsaPred<CallExpr, CXXConstructExpr>))
    return true;
  // The construct itself reads or writes all of such a variable, and its constructors may do more.
  if (!type->isScalarType())
    return !type.isTrivialType(variable.getASTContext()) ||
           !directive.listing(variable, {"private"});
  return !directive.listing(variable, {"firstprivate"}) && isOnlyRead(&variable, statement);
}

} // namespace

bool reachesWhatOneThreadWould(unsigned token, Stmt *statement, const Source &source) {
  SmallVector<const Directive *, 1> directives = source.directivesBefore(token);
  if (!source.followsTeams || directives.size() != 1 || directives[0]->isOpenAcc)
    return false;
  const Directive &directive = *directives[0];
  auto keepsThreadsApart = [](const Directive *inner) {
    return hasOnlyPure(*inner, {"atomic", "update", "simd", "critical", "ordered"});
  };
  const Clause *byDefault = directive.find("default");
  return runsOnce(directive, statement) && llvm::none_of(directive.clauses, readsMemory) &&
         !(byDefault && StringRef(byDefault->afterColon().front()).ends_with("private")) &&
         llvm::none_of(source.log.directives,
                       [](const Directive &other) { return other.has("threadprivate"); }) &&
         llvm::all_of(source.directivesIn(statement->getSourceRange()), keepsThreadsApart) &&
         llvm::none_of(outsideVariablesOf(statement), [&](VarDecl *variable) {
           return copyMayMislead(*variable, directive, statement);
         });
}

} // namespace tornado
