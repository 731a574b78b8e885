#include "EvaluationOrder.h"

#include "Reach.h"

using namespace clang;

namespace tornado {
namespace {

using Location = std::pair<const ValueDecl *, bool>;

/// For an lvalue, its place. For a pointer, the place that it leads to.
std::optional<Location> locationOf(const Expr *expression) {
  expression = expression->IgnoreParens();
  if (const auto *reference = dyn_cast<DeclRefExpr>(expression))
    return Location{cast<ValueDecl>(reference->getDecl()->getCanonicalDecl()), false};
  if (isa<CXXThisExpr>(expression))
    return Location{nullptr, true};
  if (const auto *element = dyn_cast<ArraySubscriptExpr>(expression))
    return locationOf(element->getBase());
  if (const auto *call = dyn_cast<CXXMemberCallExpr>(expression))
    return locationOf(call->getImplicitObjectArgument());
  if (const auto *call = dyn_cast<CallExpr>(expression))
    return call->getNumArgs() ? locationOf(call->getArg(0)) : std::nullopt;
  if (!isa<CastExpr, MemberExpr, UnaryOperator, BinaryOperator>(expression))
    return std::nullopt;
  std::optional<Location> inner = locationOf(cast<Expr>(*expression->child_begin()));
  if (const auto *load = dyn_cast<CastExpr>(expression);
      inner && load && load->getCastKind() == CK_LValueToRValue)
    inner->second = true;
  return inner;
}

bool isGlobal(Location location) {
  const auto *variable = dyn_cast_or_null<VarDecl>(location.first);
  return variable && variable->hasGlobalStorage();
}

/// Whether the caller can see a write there.
bool isThroughArgument(Location location) {
  return !isGlobal(location) && (location.second || location.first->getType()->isReferenceType());
}

} // namespace

void EvaluationOrder::Uses::add(const Uses &other) {
  read.insert(other.read.begin(), other.read.end());
  written.insert(other.written.begin(), other.written.end());
}

bool EvaluationOrder::Uses::disturbs(const Uses &other) const {
  return llvm::any_of(written, [&](Location location) {
    return other.read.contains(location) || other.written.contains(location);
  });
}

const EvaluationOrder::Uses &EvaluationOrder::summaryOf(const FunctionDecl &function) {
  auto [entry, isNew] = summaries.try_emplace(&function);
  if (isNew) {
    llvm::SaveAndRestore own(conflict, static_cast<const Expr *>(nullptr));
    entry->second = usesOf(function.getBody());
    conflicts[&function] = conflict;
  }
  return entry->second;
}

void EvaluationOrder::addCall(const FunctionDecl *callee, ArrayRef<Expr *> arguments, Uses &uses) {
  const FunctionDecl *definition = nullptr;
  bool writesArguments = !callee || !callee->getBuiltinID();
  if (callee && callee->getBody(definition)) {
    const Uses &summary = summaryOf(*definition);
    llvm::copy_if(summary.read, std::inserter(uses.read, uses.read.end()), isGlobal);
    llvm::copy_if(summary.written, std::inserter(uses.written, uses.written.end()), isGlobal);
    writesArguments = llvm::any_of(summary.written, isThroughArgument);
  }
  for (const Expr *argument : arguments) {
    QualType type = argument->getType();
    std::optional<Location> location =
        argument->isGLValue() || type->isPointerType() ? locationOf(argument) : std::nullopt;
    if (!location)
      continue;
    uses.read.insert(*location);
    if (writesArguments &&
        !(argument->isGLValue() ? type : type->getPointeeType()).isConstQualified())
      uses.written.insert(*location);
  }
}

EvaluationOrder::Uses EvaluationOrder::usesOf(Stmt *statement) {
  if (isa<UnaryExprOrTypeTraitExpr>(statement))
    return {};
  auto *binary = dyn_cast<BinaryOperator>(statement);
  auto *unary = dyn_cast<UnaryOperator>(statement);
  auto *call = dyn_cast<CallExpr>(statement);
  auto *overloaded = dyn_cast<CXXOperatorCallExpr>(statement);
  auto *construction = dyn_cast<CXXConstructExpr>(statement);
  bool hasOpenOrder = (call && !(overloaded && llvm::is_contained({OO_LessLess, OO_GreaterGreater},
                                                                  overloaded->getOperator()))) ||
                      (construction && !construction->isListInitialization()) ||
                      (binary && binary->isAssignmentOp());
  // Both call the left operand first, but only Clang reads it before calling the right.
  bool hasOpenReads = isa<ArraySubscriptExpr>(statement) ||
                      (binary && !binary->isLogicalOp() && !binary->isCommaOp());

  Uses uses;
  for (Stmt *part : partsOf(statement)) {
    Uses own = usesOf(part);
    if (!conflict && (hasOpenOrder ? own.disturbs(uses) || uses.disturbs(own)
                                   : hasOpenReads && uses.written.empty() && own.disturbs(uses)))
      conflict = cast<Expr>(statement);
    uses.add(own);
  }

  auto add = [](std::set<Location> &locations, const Expr *lvalue) {
    if (std::optional<Location> location = locationOf(lvalue))
      locations.insert(*location);
  };
  if (auto *load = dyn_cast<CastExpr>(statement); load && load->getCastKind() == CK_LValueToRValue)
    add(uses.read, load->getSubExpr());
  if (binary && binary->isAssignmentOp())
    add(uses.written, binary->getLHS());
  if (unary && unary->isIncrementDecrementOp())
    add(uses.written, unary->getSubExpr());
  if (call) {
    SmallVector<Expr *> arguments(call->arguments());
    if (auto *method = dyn_cast<CXXMemberCallExpr>(call))
      arguments.push_back(method->getImplicitObjectArgument());
    addCall(call->getDirectCallee(), arguments, uses);
  }
  return uses;
}

const Expr *EvaluationOrder::findConflict(Stmt *statement) {
  conflict = nullptr;
  usesOf(statement);
  return conflict;
}

const Expr *EvaluationOrder::findConflict(const FunctionDecl &function) {
  const FunctionDecl *definition = nullptr;
  if (!function.getBody(definition))
    return nullptr;
  summaryOf(*definition);
  return conflicts[definition];
}

} // namespace tornado
