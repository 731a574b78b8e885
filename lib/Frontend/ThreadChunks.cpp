#include "ThreadChunks.h"

#include "Mentions.h"
#include "tornado/Support/Outlined.h"

using namespace clang;

namespace tornado {
namespace {

/// Of `for (counter = first; counter < limit; ++counter)`, or the same with `<=`.
struct Head {
  Stmt **first;
  BinaryOperator *test;
};

Stmt **firstValueIn(Stmt *start) {
  if (auto *assignment = dyn_cast<BinaryOperator>(start))
    return assignment->getOpcode() == BO_Assign ? &*std::next(start->child_begin()) : nullptr;
  auto *declaration = dyn_cast<DeclStmt>(start);
  return declaration && declaration->isSingleDecl() && !start->children().empty() &&
                 !isa<InitListExpr, ExprWithCleanups>(*start->child_begin())
             ? &*start->child_begin()
             : nullptr;
}

std::optional<Head> headOf(Stmt *statement) {
  const ValueDecl *counter = counterOf(statement);
  if (!counter || !counter->getType()->isIntegerType())
    return std::nullopt;
  auto *loop = cast<ForStmt>(statement);
  Head head{firstValueIn(loop->getInit()), dyn_cast_or_null<BinaryOperator>(loop->getCond())};
  auto *step = dyn_cast_or_null<UnaryOperator>(loop->getInc());
  if (!head.first || !head.test || !step || !step->isIncrementOp() ||
      declarationNamedBy(step->getSubExpr()) != counter ||
      !llvm::is_contained({BO_LT, BO_LE}, head.test->getOpcode()) ||
      declarationNamedBy(head.test->getLHS()) != counter ||
      !head.test->getRHS()->getType()->isIntegerType())
    return std::nullopt;
  return head;
}

} // namespace

bool hasOneChunkForEachThread(const Directive &directive, Stmt *loop) {
  auto keepsChunks = [](const Clause &clause) {
    return clause.name == "schedule"
               ? clause.arguments == std::vector<std::string>{"static"}
               : llvm::is_contained({"for", "reduction", "private", "firstprivate", "nowait"},
                                    clause.name);
  };
  return !directive.isOpenAcc && llvm::all_of(directive.clauses, keepsChunks) && headOf(loop);
}

Stmt *ThreadChunks::forEach(Stmt *work, FunctionDecl *function) {
  QualType type = context.LongTy;
  auto *counter = VarDecl::Create(context, function, location, location,
                                  &context.Idents.get("thread"), type, nullptr, SC_None);
  counter->setInit(integer(0, type));
  Expr *thread = DeclRefExpr::Create(context, {}, {}, counter, false, location, type, VK_LValue);
  confineTo(thread);
  return new (context)
      ForStmt(context, new (context) DeclStmt(DeclGroupRef(counter), location, location),
              binary(BO_LT, thread, threads), nullptr, unary(UO_PostInc, thread, type, location),
              block({call(marker::iteration, {}), work}), location, location, location);
}

/// As in the runtimes of gcc and of Clang, the first threads get the iterations that are left over.
void ThreadChunks::confineTo(Expr *thread) {
  Head head = *headOf(&loop);
  Expr *one = integer(1, context.LongTy), *original = cast<Expr>(*head.first),
       *first = convertTo(context.LongTy, original),
       *limit = convertTo(context.LongTy, head.test->getRHS());
  if (head.test->getOpcode() == BO_LE)
    limit = binary(BO_Add, limit, one);
  Expr *count =
      choose(binary(BO_LT, first, limit), binary(BO_Sub, limit, first), integer(0, context.LongTy));
  Expr *each = binary(BO_Div, count, threads), *leftOver = binary(BO_Rem, count, threads);
  auto startOf = [&](Expr *chunk) {
    return binary(BO_Add, binary(BO_Add, first, binary(BO_Mul, chunk, each)),
                  choose(binary(BO_LT, chunk, leftOver), chunk, leftOver));
  };
  maker.swap(*head.first, convertTo(original->getType(), startOf(thread)));
  maker.swap(*llvm::find(loop.children(), head.test),
             binary(BO_LT, head.test->getLHS()->IgnoreParenImpCasts(),
                    startOf(binary(BO_Add, thread, one))));
}

Expr *ThreadChunks::convertTo(QualType type, Expr *number) {
  return convert(number, type, CK_IntegralCast);
}

Expr *ThreadChunks::binary(BinaryOperatorKind kind, Expr *left, Expr *right) {
  return sema.CreateBuiltinBinOp(location, kind, left, right).get();
}

Expr *ThreadChunks::choose(Expr *condition, Expr *ifTrue, Expr *ifFalse) {
  return sema.ActOnConditionalOp(location, location, condition, ifTrue, ifFalse).get();
}

} // namespace tornado
