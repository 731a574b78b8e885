#include "TeamPragmas.h"

#include "Reach.h"

using namespace clang;

namespace tornado {
namespace {

bool hasOnly(const Directive &directive, std::initializer_list<StringRef> words) {
  return llvm::all_of(directive.clauses,
                      [&](const Clause &clause) { return llvm::is_contained(words, clause.name); });
}

/// Whether its clauses copy nothing that may be on a device, and run none of the user's code.
bool hasPlainClauses(const Directive &directive, Stmt *statement) {
  for (const Clause &clause : directive.clauses)
    if (llvm::is_contained({"if", "num_threads", "schedule"}, clause.name)
            ? llvm::is_contained(clause.arguments, "(")
            : clause.name == "reduction" && llvm::is_contained(clause.arguments, "["))
      return false;
  std::set<std::string> copied = directive.namesIn({"firstprivate", "reduction", "lastprivate"}),
                        stored = directive.namesIn({"reduction", "lastprivate"}),
                        made = directive.namesIn({"private"});
  return !anyPart(statement, [&](Stmt *part) {
    auto *reference = dyn_cast<DeclRefExpr>(part);
    auto *variable = reference ? dyn_cast<VarDecl>(reference->getDecl()) : nullptr;
    if (!variable)
      return false;
    QualType type = variable->getType();
    return (made.contains(variable->getNameAsString()) &&
            !type.isTrivialType(variable->getASTContext())) ||
           (copied.contains(variable->getNameAsString()) &&
            !(type->isScalarType() && (variable->hasLocalStorage() || directive.isLoop() ||
                                       !stored.contains(variable->getNameAsString()))));
  });
}

/// Whether it only maps data or waits for that, in the calling thread and with no side effect.
bool onlyMaps(const Directive *directive) {
  bool isOfKind = directive->isOpenAcc
                      ? directive->hasAny({"data", "update", "wait"})
                      : directive->has("target") && directive->hasAny({"data", "update"});
  return isOfKind &&
         hasOnly(*directive, {"target",  "data",   "update",  "enter",   "exit",     "map",
                              "to",      "from",   "if",      "device",  "copy",     "copyin",
                              "copyout", "create", "present", "delete",  "self",     "host",
                              "async",   "wait",   "pcopy",   "pcopyin", "pcopyout", "pcreate"}) &&
         llvm::none_of(directive->clauses, std::mem_fn(&Clause::mayHaveSideEffect));
}

} // namespace

bool followsOnlyMappings(unsigned token, const Source &source) {
  SmallVector<const Directive *, 1> directives = source.directivesBefore(token);
  return directives.size() > 1 && llvm::all_of(llvm::drop_end(directives), onlyMaps);
}

TeamRole teamRoleAt(unsigned token, Stmt *statement, const Source &source) {
  SmallVector<const Directive *, 1> directives = source.directivesBefore(token);
  if (!directives.empty() && llvm::all_of(directives, onlyMaps))
    return llvm::any_of(directives, std::mem_fn(&Directive::isDataRegion)) ? TeamRole::DataRegion
                                                                           : TeamRole::AfterMapping;
  if (!source.followsTeams || source.stream.tokens[token].followsOpenAcc)
    return TeamRole::Unknown;
  auto isWait = [](const Directive *directive) {
    return hasOnly(*directive, {"barrier", "flush"});
  };
  if (directives.empty() || !llvm::all_of(llvm::drop_end(directives), isWait))
    return TeamRole::Unknown;
  const Directive &last = *directives.back();
  if (isWait(&last))
    return TeamRole::AfterWait;
  if (!statement)
    return TeamRole::Unknown;
  if (hasOnly(last, {"single", "master", "masked", "critical", "nowait"}))
    return TeamRole::Exclusive;
  if (!hasPlainClauses(last, statement))
    return TeamRole::Unknown;
  if (last.has("for") && !last.has("parallel"))
    return TeamRole::SharedLoop;
  if (directives.size() > 1)
    return TeamRole::Unknown;
  if (last.has("atomic"))
    return TeamRole::Atomic;
  // The threads find the function's frame as a variable that is shared by default.
  bool sharesByDefault =
      !last.has("default") || last.find("default")->arguments == std::vector<std::string>{"shared"};
  return last.has("parallel") && sharesByDefault &&
                 hasOnly(last, {"parallel", "private", "shared", "firstprivate", "reduction",
                                "num_threads", "if", "proc_bind", "default"})
             ? TeamRole::Region
             : TeamRole::Unknown;
}

} // namespace tornado
