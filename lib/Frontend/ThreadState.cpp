#include "ThreadState.h"

#include "Clauses.h"
#include "DataSharing.h"
#include "Liveness.h"
#include "Mentions.h"
#include "Reach.h"
#include "tornado/Support/Text.h"

using namespace clang;

namespace tornado {
namespace {

/// The variable of which an expression is a field or an element.
const ValueDecl *variableBehind(Expr *part) {
  part = part->IgnoreParenImpCasts();
  if (auto *member = dyn_cast<MemberExpr>(part))
    return variableBehind(member->getBase());
  auto *element = dyn_cast<ArraySubscriptExpr>(part);
  return element && element->getBase()->IgnoreParenImpCasts()->getType()->isArrayType()
             ? variableBehind(element->getBase())
             : declarationNamedBy(part);
}

/// Scaling each thread's sum or extreme by a positive constant is the same as scaling the team's.
bool scalesByConstant(Stmt *statement, const ValueDecl *variable) {
  auto *update = dyn_cast_or_null<CompoundAssignOperator>(statement);
  Expr::EvalResult factor;
  return update && llvm::is_contained({BO_MulAssign, BO_DivAssign}, update->getOpcode()) &&
         update->getType()->isRealFloatingType() &&
         declarationNamedBy(update->getLHS()) == variable &&
         !update->getRHS()->isValueDependent() &&
         update->getRHS()->EvaluateAsRValue(factor, variable->getASTContext()) &&
         !factor.HasSideEffects && factor.Val.isFloat() && factor.Val.getFloat().isNormal() &&
         !factor.Val.getFloat().isNegative();
}

/// Whether, outside the loop, a thread only sets or scales the variable, or merges it into the
/// team's result.
bool isOnlyMerged(const ValueDecl *variable, Stmt *statement, const Stmt *loop,
                  const Source &source) {
  if (statement == loop || !mentions(statement, variable))
    return true;
  if (std::optional<unsigned> token = source.tokenAt(statement->getBeginLoc());
      token && llvm::any_of(source.directivesBefore(*token), [](const Directive *directive) {
        return directive->hasAny({"critical", "atomic"});
      }))
    return true;
  if (auto *assignment = dyn_cast<BinaryOperator>(statement);
      assignment && assignment->getOpcode() == BO_Assign &&
      variableBehind(assignment->getLHS()) == variable)
    return !mentions(assignment->getRHS(), variable);
  // The last statement of a block may give an expression its value.
  auto *block = dyn_cast<CompoundStmt>(statement);
  return !isa<DeclRefExpr>(statement) && llvm::all_of(partsOf(statement), [&](Stmt *part) {
    return (block && part != block->body_back() && scalesByConstant(part, variable)) ||
           isOnlyMerged(variable, part, loop, source);
  });
}

} // namespace

bool tellsThreadsApart(const NamedDecl *declaration) {
  return declaration->getIdentifier() &&
         llvm::is_contained({"omp_get_thread_num", "omp_get_team_num", "omp_get_num_threads",
                             "omp_get_num_teams", "omp_get_ancestor_thread_num"},
                            declaration->getName());
}

ThreadNumbers findThreadNumbers(const MarkedLoop &marked, bool isShared, const Source &source) {
  const Surroundings &surroundings = source.log.pragmas[marked.pragma].surroundings;
  Declarations numbered;
  const ValueDecl *found = nullptr;
  auto usesNumber = [&](Stmt *code) {
    return code && anyPart(code, [&](Stmt *part) {
             found = isa<DeclRefExpr>(part) ? declarationNamedBy(part) : nullptr;
             return found && (numbered.contains(found) ||
                              (tellsThreadsApart(found) && found->getName().ends_with("_num")));
           });
  };
  // Where one thread reaches the loop, a variable has one value for all of it.
  for (std::size_t known = SIZE_MAX; isShared && known != numbered.size();) {
    known = numbered.size();
    anyPart(marked.function->getBody(), [&](Stmt *part) {
      auto *assignment = dyn_cast<BinaryOperator>(part);
      if (assignment && assignment->isAssignmentOp() && usesNumber(assignment->getRHS()))
        numbered.insert(variableBehind(assignment->getLHS()));
      if (auto *declarations = dyn_cast<DeclStmt>(part))
        for (Decl *declaration : declarations->decls())
          if (auto *variable = dyn_cast<VarDecl>(declaration);
              variable && usesNumber(variable->getInit()))
            numbered.insert(variable);
      return false;
    });
    numbered.remove_if([&](const ValueDecl *declaration) {
      const auto *variable = dyn_cast_or_null<VarDecl>(declaration);
      return !declaration || (variable && !isThreadsOwn(*variable, surroundings, source));
    });
  }
  const ValueDecl *used = usesNumber(marked.loop) ? found : nullptr;
  bool areAskedWithin =
      llvm::none_of(outsideVariablesOf(marked.loop),
                    [&](const VarDecl *variable) { return numbered.contains(variable); }) &&
      anyPart(marked.loop, asksForThreadNumber);
  return {numbered, used, areAskedWithin};
}

void refuseThreadsCount(VarDecl &variable, Stmt *loop) {
  if (mayCountAcrossIterations(variable, loop))
    throw Refusal{Reason::ThreadNumber,
                  {},
                  "each thread's " + quote(variable.getName()) +
                      " counts on through the iterations that this thread runs"};
}

void refuseThreadsShares(const MarkedLoop &marked, const CapturedValue &value,
                         const Source &source) {
  const Pragma &pragma = source.log.pragmas[marked.pragma];
  auto *variable = const_cast<VarDecl *>(dyn_cast_or_null<VarDecl>(value.variable));
  if (!variable || !value.isPerThread)
    return;
  refuseThreadsCount(*variable, marked.loop);
  if (value.isUnusedAfter)
    return;
  bool isReference = variable->getType()->isReferenceType();
  // What a reference leads to is compared among the threads at launch, unless it is a number.
  if ((isReference && !value.type->isScalarType()) || isOnlyRead(variable, marked.loop) ||
      pragma.directive->listing(*variable, {"firstprivate"}))
    return;
  auto refuse = [&] {
    throw Refusal{Reason::ThreadNumber,
                  {},
                  "what it leaves in each thread's " + quote(variable->getName()) +
                      " depends on which iterations that thread runs"};
  };
  for (auto [outer, first] : pragma.surroundings)
    if (const Clause *reduction = outer->listing(*variable, {"reduction"})) {
      if (!matchReduction(variable, reduction->beforeColon().back(), marked.loop))
        refuse();
      if (!hasStaticSchedule(*pragma.directive))
        return;
    }
  if (!hasFixedShares(marked, source))
    return;
  Stmt *region = marked.function->getBody();
  for (auto [outer, first] : pragma.surroundings)
    if (outer->has("parallel"))
      anyPart(region, [&, start = first](Stmt *part) {
        return source.tokenAt(part->getBeginLoc()) == start && (region = part);
      });
  if (isReference || !isOnlyMerged(variable, region, marked.loop, source))
    refuse();
}

} // namespace tornado
