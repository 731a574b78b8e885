#include "Reductions.h"

#include "Mentions.h"
#include "Reach.h"

using namespace clang;

namespace tornado {
namespace {

constexpr unsigned deepestCall = 16;

/// Null unless returning it is all that the statement does.
Expr *returnedBy(Stmt *statement) {
  if (auto *block = dyn_cast<CompoundStmt>(statement))
    return block->size() == 1 ? returnedBy(block->body_front()) : nullptr;
  auto *exit = dyn_cast<ReturnStmt>(statement);
  return exit ? exit->getRetValue() : nullptr;
}

/// `isUsed` says the same of the parent. The value of an update is that of one thread's share.
bool usesValueOf(Stmt *parent, const Stmt *part, bool isUsed) {
  if (auto *binary = dyn_cast<BinaryOperator>(parent);
      binary && (binary->isCommaOp() || binary->isLogicalOp()))
    return part == binary->getRHS() ? isUsed : binary->isLogicalOp();
  if (auto *choice = dyn_cast<ConditionalOperator>(parent))
    return isUsed || part == choice->getCond();
  if (auto *choice = dyn_cast<SwitchStmt>(parent))
    return part == choice->getCond();
  if (auto *loop = dyn_cast<WhileStmt>(parent))
    return part == loop->getCond();
  if (auto *loop = dyn_cast<DoStmt>(parent))
    return part == loop->getCond();
  if (auto *loop = dyn_cast<ForStmt>(parent))
    return part == loop->getCond();
  return isa<ParenExpr, CastExpr, FullExpr>(parent) ? isUsed
                                                    : isa<Expr, DeclStmt, ReturnStmt>(parent);
}

class UpdateMatcher {
public:
  UpdateMatcher(const ValueDecl *variable, StringRef op, unsigned depth = 0)
      : variable(variable), op(op == "-" ? "+" : op), depth(depth) {}

  /// Whether each mention of the variable belongs to an accumulation, or to one of `assignments`.
  bool match(Stmt *statement, bool isUsed = false) {
    if (!uses(statement) || isa<UnaryExprOrTypeTraitExpr>(statement))
      return true;
    if (auto *lambda = dyn_cast<LambdaExpr>(statement))
      return llvm::none_of(lambda->captures(),
                           [&](const LambdaCapture &capture) {
                             return capture.capturesVariable() &&
                                    capture.getCapturedVar() == variable &&
                                    capture.getCaptureKind() != LCK_ByRef;
                           }) &&
             accumulatesIn(lambda->getBody(), variable);
    if (auto *update = dyn_cast<BinaryOperator>(statement);
        update && update->isAssignmentOp() && designates(update->getLHS()))
      return !isUsed && matchAssignment(*update);
    if (auto *step = dyn_cast<UnaryOperator>(statement);
        step && step->isIncrementDecrementOp() && designates(step->getSubExpr()))
      return accumulates = !isUsed && op == "+";
    if (auto *choice = dyn_cast<IfStmt>(statement); choice && uses(choice->getCond())) {
      llvm::SaveAndRestore improving(improves, true);
      return isBeatenWhen(choice->getCond()) == true && match(choice->getThen()) &&
             !uses(choice->getElse());
    }
    if (auto *call = dyn_cast<CallExpr>(statement))
      return matchCall(*call);
    return declarationNamedBy(statement) != variable &&
           llvm::all_of(partsOf(statement), [&](Stmt *part) {
             return match(part, usesValueOf(statement, part, isUsed));
           });
  }

  SmallVector<BinaryOperator *> assignments;
  bool accumulates = false;

private:
  bool uses(Stmt *statement) const { return mentions(statement, variable); }
  bool isExtremum() const { return op == "min" || op == "max"; }

  /// Whether it is the variable, one of its elements, or the address of either.
  bool designates(Expr *expression) const {
    expression = expression->IgnoreParenImpCasts();
    if (auto *element = dyn_cast<ArraySubscriptExpr>(expression))
      return designates(element->getBase()) && !uses(element->getIdx());
    if (auto *unary = dyn_cast<UnaryOperator>(expression))
      return llvm::is_contained({UO_Deref, UO_AddrOf}, unary->getOpcode()) &&
             designates(unary->getSubExpr());
    if (auto *sum = dyn_cast<BinaryOperator>(expression))
      return sum->isAdditiveOp() && sum->getType()->isPointerType() && designates(sum->getLHS()) &&
             !uses(sum->getRHS());
    return declarationNamedBy(expression) == variable;
  }

  bool matchAssignment(BinaryOperator &update) {
    Expr *value = update.getRHS();
    if (update.isCompoundAssignmentOp())
      return accumulates =
                 !uses(value) &&
                 combines(BinaryOperator::getOpForCompoundAssignment(update.getOpcode()), value,
                          /*isOnRight=*/true);
    if (uses(value))
      return accumulates = folds(value);
    if (improves)
      accumulates = true;
    else
      assignments.push_back(&update);
    return true;
  }

  /// Whether this operator takes `operand` into the variable as the clause's does.
  bool combines(BinaryOperatorKind kind, const Expr *operand, bool isOnRight) const {
    StringRef spelling = BinaryOperator::getOpcodeStr(kind);
    if (spelling == op)
      return true;
    if (op == "+" || op == "*")
      return isOnRight &&
             (op == "+" ? kind == BO_Sub : kind == BO_Div && operand->getType()->isFloatingType());
    bool isTruth = variable->getType().getNonReferenceType()->isBooleanType();
    return (op == "||" || op == "&&") ? spelling == op.take_front() && (isTruth || op == "||") &&
                                            operand->isKnownToHaveBooleanValue()
                                      : isTruth && spelling == (op + op).str();
  }

  /// Whether it is the variable's old value, combined with others.
  bool folds(Expr *value) const {
    value = value->IgnoreParenCasts()->IgnoreImplicit()->IgnoreParenCasts();
    if (designates(value))
      return true;
    if (auto *binary = dyn_cast<BinaryOperator>(value)) {
      bool isOnLeft = uses(binary->getLHS());
      Expr *own = isOnLeft ? binary->getLHS() : binary->getRHS(),
           *other = isOnLeft ? binary->getRHS() : binary->getLHS();
      return !uses(other) && combines(binary->getOpcode(), other, isOnLeft) && folds(own);
    }
    if (auto *choice = dyn_cast<ConditionalOperator>(value))
      return foldsChoice(choice->getCond(), choice->getTrueExpr(), choice->getFalseExpr());
    auto *call = dyn_cast<CallExpr>(value);
    return call && call->getDirectCallee() && foldsCall(*call, *call->getDirectCallee());
  }

  bool foldsChoice(Expr *condition, Expr *ifTrue, Expr *ifFalse) const {
    if (!uses(condition))
      return folds(ifTrue) && folds(ifFalse);
    std::optional<bool> isBeaten = isBeatenWhen(condition);
    return isBeaten && !uses(*isBeaten ? ifTrue : ifFalse) && folds(*isBeaten ? ifFalse : ifTrue);
  }

  /// A name says what a function does only if it is the library's.
  bool foldsCall(CallExpr &call, const FunctionDecl &callee) const {
    auto isOwn = [&](Expr *argument) { return uses(argument); };
    auto own = llvm::find_if(call.arguments(), isOwn);
    if (llvm::count_if(call.arguments(), isOwn) != 1 || uses(call.getCallee()) || !folds(*own))
      return false;
    unsigned position = own - call.arg_begin();
    if (callee.getIdentifier() && (callee.getBuiltinID() || callee.isInStdNamespace())) {
      StringRef name = callee.getName();
      name.consume_front("__builtin_");
      name.consume_back("f");
      return isExtremum() ? call.getNumArgs() == 2 && (name == op || name == ("f" + op).str())
                          : op == "+" && name == "fma" && position == 2;
    }
    const FunctionDecl *definition = callee.getDefinition();
    position -= isa<CXXOperatorCallExpr>(call) && isa<CXXMethodDecl>(callee);
    const auto *method = dyn_cast<CXXMethodDecl>(&callee);
    return definition && !(method && method->isVirtual()) && depth < deepestCall &&
           position < definition->getNumParams() &&
           UpdateMatcher(definition->getParamDecl(position), op, depth + 1)
               .foldsResult(dyn_cast_or_null<CompoundStmt>(definition->getBody()));
  }

  /// For a function that only returns a value, or one of two.
  bool foldsResult(CompoundStmt *body) const {
    if (!body || body->body_empty() || body->size() > 2)
      return false;
    if (Expr *value = returnedBy(body))
      return folds(value);
    auto *choice = dyn_cast<IfStmt>(body->body_front());
    if (!choice || choice->getInit() || choice->getConditionVariable())
      return false;
    Expr *ifTrue = returnedBy(choice->getThen()),
         *ifFalse = returnedBy(choice->getElse() ? choice->getElse() : body->body_back());
    return ifTrue && ifFalse && foldsChoice(choice->getCond(), ifTrue, ifFalse);
  }

  /// The value of a comparison at which its other side beats the variable.
  std::optional<bool> isBeatenWhen(Expr *condition) const {
    condition = condition->IgnoreParenImpCasts();
    if (auto *negation = dyn_cast<UnaryOperator>(condition);
        negation && negation->getOpcode() == UO_LNot) {
      std::optional<bool> inner = isBeatenWhen(negation->getSubExpr());
      return inner ? std::optional(!*inner) : std::nullopt;
    }
    auto *test = dyn_cast<BinaryOperator>(condition);
    if (!isExtremum() || !test || uses(test->getLHS()) == uses(test->getRHS()))
      return std::nullopt;
    bool isOnLeft = uses(test->getLHS());
    Expr *own = isOnLeft ? test->getLHS() : test->getRHS();
    if (test->getOpcode() == BO_LAnd && isBeatenWhen(own) == true)
      return true;
    if (!test->isRelationalOp() || !folds(own))
      return std::nullopt;
    bool isLess = test->getOpcode() == BO_LT || test->getOpcode() == BO_LE;
    return (isLess == isOnLeft) == (op == "max");
  }

  /// Follows the variable into a callee that takes it by reference or through a pointer.
  bool matchCall(CallExpr &call) {
    const FunctionDecl *callee = call.getDirectCallee();
    callee = callee ? callee->getDefinition() : nullptr;
    unsigned first = isa<CXXOperatorCallExpr>(call) && isa_and_nonnull<CXXMethodDecl>(callee);
    for (auto [index, argument] : llvm::enumerate(call.arguments())) {
      bool isHandedOver =
          (argument->isGLValue() || argument->getType()->isPointerType()) && designates(argument);
      if (!isHandedOver
              ? !match(argument, /*isUsed=*/true)
              : !callee || index - first >= callee->getNumParams() ||
                    !accumulatesIn(callee->getBody(), callee->getParamDecl(index - first)))
        return false;
    }
    return match(call.getCallee());
  }

  bool accumulatesIn(Stmt *body, const ValueDecl *name) {
    UpdateMatcher inner(name, op, depth + 1);
    return accumulates = depth < deepestCall && inner.match(body) && inner.assignments.empty();
  }

  const ValueDecl *variable;
  StringRef op;
  unsigned depth;
  /// Whether the statement runs only when some value beats the variable.
  bool improves = false;
};

/// Whether the last value that a thread assigns is also its best, whichever iterations it has.
bool lastIsBest(ArrayRef<BinaryOperator *> assignments, StringRef op, Stmt *loop,
                const ASTContext &context) {
  if (llvm::is_contained({"+", "-", "*", "^"}, op))
    return false;
  Expr *first = assignments[0]->getRHS();
  if (!llvm::all_of(assignments, [&](const BinaryOperator *assignment) {
        return isSameCode(assignment->getRHS(), first, context) &&
               declarationNamedBy(assignment->getLHS());
      }))
    return false;
  if (first->isEvaluatable(context))
    return true;
  const ValueDecl *counter = counterOf(loop);
  const auto *step =
      counter ? dyn_cast_or_null<UnaryOperator>(cast<ForStmt>(loop)->getInc()) : nullptr;
  return step && declarationNamedBy(first) == counter &&
         context.getTypeSize(first->getType()) >= context.getTypeSize(counter->getType()) &&
         (step->isIncrementOp() ? op == "max" : op == "min");
}

} // namespace

bool onlyAccumulates(const ValueDecl &variable, StringRef op, Stmt *loop) {
  UpdateMatcher matcher(&variable, op);
  return variable.getType()->isArithmeticType() && op != "&&" && op != "||" &&
         matcher.match(loop) && matcher.assignments.empty();
}

std::optional<ClauseReduction> matchReduction(VarDecl *variable, StringRef op, Stmt *loop) {
  const ASTContext &context = variable->getASTContext();
  QualType type = variable->getType().getNonReferenceType();
  QualType element =
      context.getBaseElementType(type->isPointerType() ? type->getPointeeType() : type);
  UpdateMatcher matcher(variable, op);
  // Other types need a `declare reduction`, whose combiner Clang has not read.
  if (!element->isArithmeticType() || !matcher.match(loop))
    return std::nullopt;
  ClauseReduction reduction{variable, op.str(), std::move(matcher.assignments)};
  if (!reduction.assignments.empty() &&
      (matcher.accumulates || !lastIsBest(reduction.assignments, op, loop, context)))
    return std::nullopt;
  return reduction;
}

} // namespace tornado
