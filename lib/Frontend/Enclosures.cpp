#include "Enclosures.h"

#include "Mentions.h"
#include "Reach.h"

using namespace clang;

namespace tornado {
namespace {

/// Whether one launch would mean the same as one for each run.
bool canBeEnclosed(const MarkedLoop &marked, const Source &source) {
  const Pragma &pragma = source.log.pragmas[marked.pragma];
  return bodyOfFor(marked.loop) && !marked.enclosingPragma && !marked.function->isConstexpr() &&
         !bundle::isAttempt(pragma.origin) && pragma.items.empty() && pragma.condition.empty() &&
         !(pragma.directive && (pragma.directive->isOpenAcc ||
                                pragma.directive->hasAny(
                                    {"reduction", "lastprivate", "linear", "target", "taskloop"})));
}

/// Whether the counter can come to choose what is written. That of a time loop does not.
bool mayChooseElements(const ValueDecl *counter, Stmt *loop) {
  return counter && anyPart(loop, [&](Stmt *part) {
           auto *assignment = dyn_cast<BinaryOperator>(part);
           if (assignment && assignment->isAssignmentOp())
             return mentions(assignment->getLHS(), counter) ||
                    (declarationNamedBy(assignment->getLHS()) &&
                     assignment->getType()->isIntegerType() && mentions(assignment, counter));
           return isa<DeclStmt, CXXOperatorCallExpr>(part) && mentions(part, counter);
         });
}

bool hasOnlyDirectivesOf(const MarkedLoop &marked, ForStmt *outer, const Source &source) {
  std::optional<unsigned> token = source.tokenAt(outer->getBeginLoc());
  return token && !source.stream.tokens[*token].hostPragma &&
         source.directivesBefore(*token).empty() &&
         source.directivesIn(outer->getSourceRange()).size() ==
             source.directivesIn(marked.loop->getSourceRange()).size() +
                 (source.log.pragmas[marked.pragma].directive ? 1 : 0);
}

/// Such as the address of a row, or its offset.
bool declaresOnlyValues(const Stmt *statement) {
  const auto *declarations = dyn_cast<DeclStmt>(statement);
  return declarations && llvm::all_of(declarations->decls(), [](const Decl *declared) {
           const auto *variable = dyn_cast<VarDecl>(declared);
           return variable && variable->hasLocalStorage() && variable->getType()->isScalarType() &&
                  variable->hasInit() &&
                  !variable->getInit()->HasSideEffects(variable->getASTContext());
         });
}

/// A loop's body, or its last statement if the others only declare values for that.
Stmt *workOf(ForStmt &loop) {
  auto *block = dyn_cast<CompoundStmt>(loop.getBody()->IgnoreContainers());
  return block && !block->body_empty() &&
                 llvm::all_of(llvm::drop_end(block->body()), declaresOnlyValues)
             ? block->body_back()->IgnoreContainers()
             : loop.getBody()->IgnoreContainers();
}

} // namespace

std::vector<ForStmt *> enclosingNestOf(Stmt *loop) {
  std::vector<ForStmt *> nest;
  for (; auto *inner = dyn_cast<ForStmt>(loop); loop = workOf(*inner))
    nest.push_back(inner);
  return nest;
}

std::vector<MarkedLoop> findEnclosures(const Findings &findings, const Source &source) {
  llvm::DenseMap<Stmt *, const MarkedLoop *> loops;
  llvm::SetVector<FunctionDecl *> functions;
  for (const MarkedLoop &marked : findings.loops)
    if (canBeEnclosed(marked, source)) {
      loops[marked.loop] = &marked;
      functions.insert(marked.function);
    }
  std::vector<MarkedLoop> enclosures;
  for (FunctionDecl *function : functions)
    anyPart(function->getBody(), [&](Stmt *part) {
      std::vector<ForStmt *> nest = enclosingNestOf(part);
      std::optional<MarkedLoop> wrapper =
          nest.empty() ? std::nullopt : asMarkedLoop(workOf(*nest.back()));
      const MarkedLoop *marked = wrapper ? loops.lookup(wrapper->loop) : nullptr;
      if (marked && hasOnlyDirectivesOf(*marked, nest[0], source) &&
          llvm::all_of(nest, [&](ForStmt *loop) {
            return mayChooseElements(counterOf(loop), loop->getBody());
          })) {
        MarkedLoop &enclosure = enclosures.emplace_back(*marked);
        enclosure.loop = part;
        enclosure.enclosed = marked;
      }
      return false;
    });
  return enclosures;
}

} // namespace tornado
