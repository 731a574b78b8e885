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
            !(type->isScalarType() && (variable->hasLocalStorage() || directive.isLoop())));
  });
}

} // namespace

TeamRole teamRoleAt(unsigned token, Stmt *statement, const Source &source) {
  if (!source.followsTeams || source.stream.tokens[token].followsOpenAcc)
    return TeamRole::Unknown;
  SmallVector<const Directive *, 1> directives = source.directivesBefore(token);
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
