#include "StatementKinds.h"

#include "Captures.h"
#include "Jumps.h"
#include "Lifetimes.h"
#include "Mentions.h"
#include "Reach.h"
#include "Types.h"

using namespace clang;

namespace tornado {
namespace {

bool mayLieInCallersFrame(const VarDecl &variable) {
  constexpr unsigned surelyInRegisters = 4;
  const auto *parameter = dyn_cast<ParmVarDecl>(&variable);
  const auto *function = dyn_cast<FunctionDecl>(variable.getDeclContext());
  return parameter && (!function || parameter->getFunctionScopeIndex() >= surelyInRegisters ||
                       llvm::any_of(function->parameters(), [](ParmVarDecl *other) {
                         return other->getType()->isRecordType();
                       }));
}

bool changesVariable(Stmt *part) {
  auto *unary = dyn_cast<UnaryOperator>(part);
  auto *binary = dyn_cast<BinaryOperator>(part);
  return (unary && unary->isIncrementDecrementOp()) || (binary && binary->isAssignmentOp());
}

} // namespace

bool resistsOutlining(Stmt *statement) {
  return isTiedToSurroundings(statement) || anyPart(statement, [](Stmt *part) {
           auto *call = dyn_cast<CallExpr>(part);
           return isa<AsmStmt, VAArgExpr>(part) ||
                  llvm::any_of(writtenSizesOf(part),
                               [](Stmt **size) { return anyPart(*size, changesVariable); }) ||
                  llvm::any_of(variablesOf(part), std::mem_fn(&VarDecl::isStaticLocal)) ||
                  (call && llvm::is_contained(
                               {clang::Builtin::BI__builtin_va_start, clang::Builtin::BIva_start},
                               call->getBuiltinCallee()));
         });
}

bool stepsWithoutReading(CXXForRangeStmt &loop) {
  QualType range = loop.getRangeInit()->getType(), element = loop.getLoopVariable()->getType();
  const CXXRecordDecl *record = range->getAsCXXRecordDecl();
  StringRef name = record && record->isInStdNamespace() ? record->getName() : "";
  if (name == "initializer_list")
    return cast<ClassTemplateSpecializationDecl>(record)
               ->getTemplateArgs()[0]
               .getAsType()
               ->isScalarType() &&
           element.getNonReferenceType()->isScalarType();
  return (range->isArrayType() || isContainer(range) || name == "array") &&
         element->isReferenceType() && !isa<DecompositionDecl>(loop.getLoopVariable()) &&
         !anyPart(loop.getLoopVariable()->getInit(), [&](Stmt *part) {
           auto *temporary = dyn_cast<MaterializeTemporaryExpr>(part);
           return temporary && temporary->getExtendingDecl();
         });
}

std::optional<Control> asControl(Stmt *statement) {
  if (auto *loop = dyn_cast<ForStmt>(statement))
    return Control{loop->getInit(),
                   loop->getConditionVariable(),
                   {loop->getCond(), loop->getInc()},
                   {loop->getBody()}};
  if (auto *loop = dyn_cast<CXXForRangeStmt>(statement))
    return Control{loop->getInit(), nullptr, {}, {loop->getBody()}};
  if (auto *loop = dyn_cast<WhileStmt>(statement))
    return Control{nullptr, loop->getConditionVariable(), {loop->getCond()}, {loop->getBody()}};
  if (auto *loop = dyn_cast<DoStmt>(statement))
    return Control{nullptr, nullptr, {loop->getCond()}, {loop->getBody()}};
  if (auto *choice = dyn_cast<IfStmt>(statement))
    return Control{choice->getInit(),
                   choice->getConditionVariable(),
                   {choice->isConstexpr() ? nullptr : choice->getCond()},
                   {choice->getThen(), choice->getElse()},
                   false};
  if (auto *choice = dyn_cast<SwitchStmt>(statement))
    return Control{choice->getInit(),
                   choice->getConditionVariable(),
                   {choice->getCond()},
                   {choice->getBody()},
                   false};
  return std::nullopt;
}

bool touchesMemory(Stmt *statement) {
  return anyPart(statement, [](Stmt *part) {
    if (auto *reference = dyn_cast<DeclRefExpr>(part)) {
      auto *variable = dyn_cast<VarDecl>(reference->getDecl());
      return !isa<EnumConstantDecl>(reference->getDecl()) &&
             (!reference->isNonOdrUse() || reference->getDecl()->getType()->isReferenceType()) &&
             !(variable && variable->hasLocalStorage() && variable->getType()->isScalarType() &&
               !mayLieInCallersFrame(*variable) &&
               !reference->refersToEnclosingVariableOrCapture());
    }
    auto *unary = dyn_cast<UnaryOperator>(part);
    auto *binary = dyn_cast<BinaryOperator>(part);
    auto *construction = dyn_cast<CXXConstructExpr>(part);
    if (unary || binary || construction)
      return (unary && unary->getOpcode() == UO_Deref) || (binary && binary->isPtrMemOp()) ||
             (construction && !construction->getConstructor()->isTrivial());
    return !isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, CXXBoolLiteralExpr,
                CXXNullPtrLiteralExpr, GNUNullExpr, CastExpr, ParenExpr, ConditionalOperator,
                ConstantExpr, UnaryExprOrTypeTraitExpr, InitListExpr, ImplicitValueInitExpr,
                DeclStmt, NullStmt, CompoundStmt, IfStmt, ForStmt, WhileStmt, DoStmt, BreakStmt,
                ContinueStmt, ReturnStmt, GotoStmt>(part);
  });
}

std::optional<unsigned> lastTokenOf(Stmt *statement, const Source &source) {
  // A region of teams is given a block where the source has none.
  if (auto *block = dyn_cast<CompoundStmt>(statement);
      block && block->size() == 1 && block->getBeginLoc() == block->body_front()->getBeginLoc())
    return lastTokenOf(block->body_front(), source);
  if (!isa<Expr, DeclStmt, CompoundStmt, DoStmt, ReturnStmt, AsmStmt>(statement) &&
      !partsOf(statement).empty())
    return lastTokenOf(partsOf(statement).back(), source);
  std::optional<TokenRange> range =
      source.tokensOf({statement->getEndLoc(), statement->getEndLoc()});
  if (!range)
    return std::nullopt;
  const std::vector<SourceToken> &tokens = source.stream.tokens;
  unsigned last = range->last;
  while (!isa<CompoundStmt>(statement) && last + 1 < tokens.size() && tokens[last].spelling != ";")
    ++last;
  return last;
}

bool hasTeamPragma(TokenRange range, const Source &source) {
  bool usesOpenMp = source.usesOpenMp(), usesOpenAcc = source.usesOpenAcc();
  return llvm::any_of(
      ArrayRef(source.stream.tokens).slice(range.first, range.last + 1 - range.first),
      [&](const SourceToken &token) {
        return (usesOpenMp && token.followsOpenMp) || (usesOpenAcc && token.followsOpenAcc);
      });
}

} // namespace tornado
