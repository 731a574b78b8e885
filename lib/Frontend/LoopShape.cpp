#include "LoopShape.h"

#include "Captures.h"
#include "tornado/Support/Text.h"

using namespace clang;

namespace tornado {
namespace {

/// The one `for` that stands directly in the body of `loop`, or null.
Stmt *innerLoop(Stmt *loop) {
  Stmt *body = (*bodyOfFor(loop))->IgnoreContainers();
  SmallVector<Stmt *> statements{body}, loops;
  if (auto *block = dyn_cast<CompoundStmt>(body))
    statements.assign(block->body_begin(), block->body_end());
  for (Stmt *statement : statements) {
    std::optional<MarkedLoop> marked = asMarkedLoop(statement);
    if (Stmt *plain = marked ? marked->loop : statement->IgnoreContainers(); bodyOfFor(plain))
      loops.push_back(plain);
  }
  return loops.size() == 1 ? loops.front() : nullptr;
}

Expr *findItem(const MarkedLoop &marked, const Source &source, ClauseItem::Kind kind) {
  for (auto [item, expression] : llvm::zip(source.log.pragmas[marked.pragma].items, marked.items))
    if (item.kind == kind)
      return operandOfItem(expression);
  return nullptr;
}

/// 0 for a count that is no constant.
std::int64_t collapseCount(const MarkedLoop &marked, ASTContext &context, const Source &source) {
  Expr *count = findItem(marked, source, ClauseItem::Kind::Collapse);
  Expr::EvalResult result;
  if (!count)
    return source.log.pragmas[marked.pragma].collapse;
  return count->EvaluateAsInt(result, context) ? result.Val.getInt().getExtValue() : 0;
}

class JumpFinder {
public:
  explicit JumpFinder(const Source &source) : source(source) {}

  void visit(Stmt *statement, bool canBreak, bool inSwitch) {
    if (!statement || isa<LambdaExpr>(statement))
      return;
    if (isa<BreakStmt>(statement) && !canBreak)
      refuse(statement, "'break' leaves it early");
    if (isa<ReturnStmt, CoreturnStmt>(statement))
      refuse(statement, "'return' leaves it early");
    if (isa<CoroutineSuspendExpr, IndirectGotoStmt>(statement))
      refuse(statement, "control may leave it here");
    if (isa<SwitchCase>(statement) && !inSwitch)
      refuse(statement, "a 'switch' jumps into it");
    if (auto *jump = dyn_cast<GotoStmt>(statement))
      jumps.push_back(jump);
    if (auto *label = dyn_cast<LabelStmt>(statement))
      labels.insert(label->getDecl());
    for (Stmt *child : statement->children())
      visit(child,
            canBreak || isa<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt, SwitchStmt>(statement),
            inSwitch || isa<SwitchStmt>(statement));
  }

  void checkGotos() const {
    for (GotoStmt *jump : jumps)
      if (!labels.contains(jump->getLabel()))
        refuse(jump, "'goto' leaves it early");
  }

private:
  [[noreturn]] void refuse(Stmt *statement, const char *cause) const {
    throw Refusal{Reason::EarlyExit, source.placeOf(statement->getBeginLoc()), cause};
  }

  const Source &source;
  std::vector<GotoStmt *> jumps;
  llvm::DenseSet<LabelDecl *> labels;
};

/// Whether evaluating it once more changes nothing. Of calls, only containers' sizes qualify.
bool isRepeatable(Stmt *statement, ASTContext &context) {
  auto *expression = dyn_cast_or_null<Expr>(statement);
  if (!expression || !expression->HasSideEffects(context))
    return expression != nullptr;
  if (auto *call = dyn_cast<CXXMemberCallExpr>(expression)) {
    const CXXMethodDecl *method = call->getMethodDecl();
    return method && method->getParent()->isInStdNamespace() && method->getIdentifier() &&
           method->getName() == "size" && isRepeatable(call->getImplicitObjectArgument(), context);
  }
  auto *binary = dyn_cast<BinaryOperator>(expression);
  return (isa<ParenExpr, CastExpr>(expression) || (binary && !binary->isAssignmentOp())) &&
         !expression->getType().isVolatileQualified() &&
         llvm::all_of(expression->children(),
                      [&](Stmt *child) { return isRepeatable(child, context); });
}

} // namespace

std::vector<Stmt *> collapsedLoops(Stmt *loop, std::int64_t count) {
  std::vector<Stmt *> loops{loop};
  while (std::ssize(loops) < count && innerLoop(loops.back()))
    loops.push_back(innerLoop(loops.back()));
  return loops;
}

Expr *operandOfItem(Expr *item) {
  return cast<CStyleCastExpr>(item->IgnoreImplicit())->getSubExpr()->IgnoreParenImpCasts();
}

void checkClauses(const MarkedLoop &marked, ASTContext &context, const Source &source) {
  auto report = [&](const Expr *at, const std::string &message) {
    reportError(context.getDiagnostics(), at->getExprLoc(), message);
  };
  std::int64_t count = collapseCount(marked, context, source);
  std::int64_t depth = std::ssize(collapsedLoops(marked.loop, count));
  if (depth != count && findItem(marked, source, ClauseItem::Kind::Collapse))
    report(findItem(marked, source, ClauseItem::Kind::Collapse),
           count < 1
               ? "'collapse' takes a positive integer constant"
               : "'collapse' asks for " + std::to_string(count) + " nested loops, but there " +
                     (depth == 1 ? "is 1" : "are " + std::to_string(depth)));

  for (auto [item, expression] : llvm::zip(source.log.pragmas[marked.pragma].items, marked.items)) {
    if (item.kind != ClauseItem::Kind::Variable)
      continue;
    Expr *variable = operandOfItem(expression);
    if (!variable->isLValue() || variable->refersToBitField() ||
        variable->getType()->isFunctionType() || variable->getType()->isIncompleteType())
      report(variable, "expected a variable, or a section such as 'a[0:n]'");
    else if (variable->getType()->isPointerType() && item.section != SectionKind::Private)
      report(variable, "a pointer needs a section here, such as 'a[0:n]'");
  }
}

void refuseJumps(const MarkedLoop &marked, const Source &source) {
  JumpFinder finder(source);
  for (Stmt *child : marked.loop->children())
    finder.visit(child, /*canBreak=*/false, /*inSwitch=*/false);
  finder.checkGotos();
}

std::vector<Stmt *> independentLoops(const MarkedLoop &marked, ASTContext &context,
                                     const Source &source) {
  llvm::SetVector<Stmt *> loops;
  auto add = [&](const MarkedLoop &pragma) {
    if (source.log.pragmas[pragma.pragma].isVouchedFor)
      for (Stmt *loop : collapsedLoops(pragma.loop, collapseCount(pragma, context, source)))
        loops.insert(loop);
  };
  loops.insert(marked.loop);
  add(marked);
  Stmt *root = marked.loop;
  forEachSlot(root, [&](Stmt *statement) {
    // An inner `if` clause may be what makes the pragma true.
    std::optional<MarkedLoop> inner = asMarkedLoop(statement);
    if (inner && source.log.pragmas[inner->pragma].condition.empty())
      add(*inner);
  });
  return {loops.begin(), loops.end()};
}

std::string entryTest(const MarkedLoop &marked, ASTContext &context, const Source &source) {
  auto *loop = dyn_cast<ForStmt>(marked.loop);
  if (!loop || loop->getConditionVariable() || !isRepeatable(loop->getCond(), context))
    return "";
  auto textOf = [&](const Stmt *statement) { return source.textOf(statement->getSourceRange()); };
  std::string start;
  if (auto *declarations = dyn_cast_or_null<DeclStmt>(loop->getInit())) {
    for (Decl *declaration : declarations->decls()) {
      auto *variable = dyn_cast<VarDecl>(declaration);
      if (!variable || !variable->getType()->isScalarType() ||
          !isRepeatable(variable->getInit(), context))
        return "";
    }
    start = textOf(declarations);
  } else if (auto *assignment = dyn_cast_or_null<BinaryOperator>(loop->getInit())) {
    auto *counter = dyn_cast<DeclRefExpr>(assignment->getLHS());
    if (assignment->getOpcode() != BO_Assign || !counter ||
        !isRepeatable(assignment->getRHS(), context))
      return "";
    start = fill(
        "__typeof__(${i}) tornado_first = ${value}, ${i} = tornado_first;",
        {{"i", counter->getDecl()->getNameAsString()}, {"value", textOf(assignment->getRHS())}});
  } else if (loop->getInit()) {
    return "";
  }
  return "__extension__ ({ " + start + " (" + textOf(loop->getCond()) + ") ? 1 : 0; })";
}

} // namespace tornado
