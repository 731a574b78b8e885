#include "EvaluationOrder.h"

#include "Reach.h"
#include "tornado/Analysis/OwnWrites.h"

#include <clang/AST/GlobalDecl.h>

using namespace clang;

namespace tornado {

static bool overrides(const CXXMethodDecl *method, const CXXMethodDecl *base) {
  return method->getCanonicalDecl() == base->getCanonicalDecl() ||
         llvm::any_of(method->getCanonicalDecl()->overridden_methods(),
                      [&](const CXXMethodDecl *nearer) { return overrides(nearer, base); });
}

EvaluationOrder::EvaluationOrder(const ASTContext &context, const Findings &findings,
                                 CodeGenerator &generator)
    : context(context), generator(generator) {
  for (const FunctionDecl *function : llvm::make_first_range(findings.functions))
    possibleTargets.insert(function);
  for (const llvm::Function &code : *generator.GetModule())
    if (const auto *declared =
            dyn_cast_or_null<FunctionDecl>(generator.GetDeclForMangledName(code.getName()));
        declared && code.hasAddressTaken())
      possibleTargets.insert(declared);
}

std::vector<const FunctionDecl *> EvaluationOrder::overridesOf(const CXXMethodDecl *method) const {
  std::vector<const FunctionDecl *> targets;
  if (method && method->isVirtual())
    llvm::copy_if(possibleTargets, std::back_inserter(targets), [&](const FunctionDecl *function) {
      return isa<CXXMethodDecl>(function) && overrides(cast<CXXMethodDecl>(function), method);
    });
  return targets;
}

std::vector<const FunctionDecl *> EvaluationOrder::targetsOf(const CallExpr &call) const {
  if (call.getDirectCallee())
    return overridesOf(dyn_cast<CXXMethodDecl>(call.getDirectCallee()));
  const auto *member = dyn_cast<BinaryOperator>(call.getCallee()->IgnoreParens());
  QualType type = (member && member->isPtrMemOp() ? member->getRHS() : call.getCallee())
                      ->getType()
                      ->getPointeeType();
  std::vector<const FunctionDecl *> targets;
  if (!type.isNull() && type->isFunctionType())
    llvm::copy_if(possibleTargets, std::back_inserter(targets), [&](const FunctionDecl *function) {
      return context.hasSameFunctionTypeIgnoringExceptionSpec(type, function->getType());
    });
  return targets;
}

std::string EvaluationOrder::kindOf(const Access &access) {
  const char *type = access.isOutput                     ? "output"
                     : !access.type                      ? ""
                     : access.type->isPointerType()      ? "pointer"
                     : access.type->isRealFloatingType() ? "real"
                                                         : "integer";
  return (access.writes ? "w" : "r") + std::string(type);
}

std::string EvaluationOrder::symbolOf(const FunctionDecl *function) const {
  if (!function)
    return "";
  const auto *constructor = dyn_cast<CXXConstructorDecl>(function);
  const auto *destructor = dyn_cast<CXXDestructorDecl>(function);
  return generator
      .GetMangledName(constructor  ? GlobalDecl(constructor, Ctor_Complete)
                      : destructor ? GlobalDecl(destructor, Dtor_Complete)
                                   : GlobalDecl(function))
      .str();
}

bool EvaluationOrder::mayMeet(const Access &first, const Access &second) const {
  if (first.isOutput || second.isOutput)
    return first.isOutput && second.isOutput;
  if (!(first.writes || second.writes) || first.location.isTemporary ||
      second.location.isTemporary || (first.type && second.type && first.type != second.type) ||
      (first.field && second.field && first.field != second.field))
    return false;
  if (first.location == second.location && (first.location.variable || first.location.isPointee))
    return true;
  // Outside calls, the program may not let them meet.
  if (!first.isInCall && !second.isInCall)
    return false;
  auto hasOnlyItsName = [&](const Location &location) {
    if (!location.isVariable())
      return false;
    const auto *variable = cast<VarDecl>(location.variable);
    return variable->getType().isConstQualified() ||
           (variable->hasLocalStorage() && !exposed.contains(variable));
  };
  return !(first.location.isVariable() && second.location.isVariable()) &&
         !hasOnlyItsName(first.location) && !hasOnlyItsName(second.location);
}

EvaluationOrder::Access EvaluationOrder::narrowed(Access access) const {
  if (!access.writes || !access.callee)
    return access;
  auto [known, isNew] = keepsToItself.try_emplace(access.callee);
  if (isNew) {
    const auto *constructor = dyn_cast<CXXConstructorDecl>(access.callee);
    // Without virtual bases, a constructor's code may be there only under its other name.
    llvm::Module &module = *generator.GetModule();
    llvm::Function *code = module.getFunction(symbolOf(access.callee));
    if (!code && constructor && !constructor->getParent()->getNumVBases())
      code = module.getFunction(generator.GetMangledName(GlobalDecl(constructor, Ctor_Base)));
    known->second = code && writesOnlyItsOwn(*code, constructor != nullptr);
  }
  access.writes = !known->second;
  return access;
}

bool EvaluationOrder::conflictsOnceInlined(const Rivalry &rivalry) const {
  for (const Access &first : rivalry.earlier)
    for (const Access &second : rivalry.later)
      if (!first.unseen && !second.unseen && mayMeet(first, second) &&
          mayMeet(narrowed(first), narrowed(second)))
        return true;
  return false;
}

EvaluationOrder::Conflicts EvaluationOrder::conflictsIn(const Summary &summary,
                                                        Stmt *within) const {
  Conflicts found;
  for (const Rivalry &rivalry : summary.rivalries) {
    bool isConflict = false;
    std::set<std::string> undecided;
    for (const Access &first : rivalry.earlier)
      for (const Access &second : rivalry.later) {
        isConflict = isConflict || (!first.unseen && !second.unseen && mayMeet(first, second));
        for (auto [call, rival] : {std::tie(first, second), std::tie(second, first)})
          if (call.unseen && (rival.isOutput || mayMeet(call, rival)))
            undecided.insert(symbolOf(*call.unseen) + '=' +
                             (rival.unseen ? '@' + symbolOf(*rival.unseen) : kindOf(rival)));
      }
    if ((!isConflict && undecided.empty()) ||
        (within && !anyPart(within, [&](Stmt *part) { return part == rivalry.expression; })))
      continue;
    if (rivalry.isSettled)
      found.anySettled |= isConflict;
    else if (isConflict && conflictsOnceInlined(rivalry))
      return {rivalry.expression};
    else
      found.undecided.merge(undecided);
  }
  return found;
}

std::set<std::string> EvaluationOrder::findHiddenAccesses(const FunctionDecl &definition) {
  auto isExpected = [&](const Access &access) {
    const ValueDecl *variable = access.location.variable;
    if (!access.location.isPointee)
      return variable && variable->getType().isConstQualified() && !access.writes;
    return !access.writes || (variable ? !variable->getType()->getPointeeType().isConstQualified()
                                       : !cast<CXXMethodDecl>(definition).isConst());
  };
  std::set<std::string> hidden;
  for (const Access &access : summaryOf(definition).accesses)
    if (!access.unseen && !isExpected(access))
      hidden.insert(kindOf(access));
  return hidden;
}

EvaluationOrder::Conflicts EvaluationOrder::findConflicts(Stmt *statement,
                                                          const FunctionDecl &owner) {
  return conflictsIn(summaryOf(owner), statement);
}

EvaluationOrder::Conflicts EvaluationOrder::findConflicts(const FunctionDecl &function) {
  return conflictsIn(summaryOf(function), nullptr);
}

} // namespace tornado
