#include "ThreadCopies.h"

#include "Construct.h"
#include "InnerDirectives.h"
#include "Reach.h"
#include "ThreadChunks.h"

using namespace clang;

namespace tornado {

ThreadCopies::ThreadCopies(const MarkedLoop &marked, FunctionMaker &maker, Sema &sema,
                           const Source &source)
    : NodeMaker(marked.loop->getSourceRange(), sema.Context), marked(marked), maker(maker),
      sema(sema) {
  sharings[marked.loop] = Construct(marked, source).sharing();
  anyPart(marked.loop, [&](Stmt *part) {
    if (part != marked.loop && directiveOf(part, source))
      sharings[part] = sharingOfInner(part, *marked.function, source);
    return false;
  });
}

Stmt *ThreadCopies::wrap(FunctionDecl *function, Expr *threads) {
  Sema::ContextRAII inFunction(sema, marked.function);
  wrapInnerLoops(marked.loop, function);
  return wrap(needsChunks() ? runInChunks(function, threads) : marked.loop, sharings[marked.loop],
              function, threadCopySuffix);
}

Stmt *ThreadCopies::runInChunks(FunctionDecl *function, Expr *threads) {
  std::vector<Stmt *> work{marked.loop};
  for (VarDecl *sum : sharings[marked.loop].sumsOfExtremes) {
    VarDecl *copy = declareCopy(*sum, function, "");
    maker.replaceVariable(marked.loop, sum, copy);
    work.insert(work.begin(), new (context) DeclStmt(DeclGroupRef(copy), location, location));
    work.push_back(binary(BO_AddAssign, name(sum), name(copy)));
  }
  return ThreadChunks(*cast<ForStmt>(marked.loop), threads, maker, sema)
      .forEach(block(work), function);
}

void ThreadCopies::wrapInnerLoops(Stmt *statement, FunctionDecl *function) {
  if (isa<LambdaExpr>(statement))
    return;
  for (Stmt *&slot : statement->children()) {
    if (!slot)
      continue;
    // The statement that stands for a pragma has to keep its loop as its direct child.
    std::optional<MarkedLoop> inner = asMarkedLoop(slot);
    Stmt *part = inner ? inner->loop : slot;
    wrapInnerLoops(part, function);
    if (auto found = sharings.find(part); found != sharings.end())
      maker.swap(slot, wrap(slot, found->second, function, ""));
  }
}

Stmt *ThreadCopies::wrap(Stmt *statement, const DataSharing &sharing, FunctionDecl *function,
                         StringRef suffix) {
  std::vector<Stmt *> statements;
  for (const ClauseReduction &reduction : sharing.reductions) {
    forEachSlot(statement, [&](Stmt *&slot) {
      if (llvm::is_contained(reduction.assignments, slot))
        maker.swap(slot, combine(reduction, cast<BinaryOperator>(slot)->getRHS()));
    });
    // The glue does this for the outermost loop.
    if (reduction.makesTruth() && &sharing != &sharings[marked.loop])
      statements.push_back(combine(reduction, integer(reduction.op == "&&", context.IntTy)));
  }
  for (const VarDecl *variable : sharing.privates) {
    VarDecl *copy = declareCopy(*variable, function, suffix);
    maker.replaceVariable(statement, variable, copy);
    statements.push_back(new (context) DeclStmt(DeclGroupRef(copy), location, location));
  }
  statements.push_back(statement);
  return statements.size() == 1 ? statement : block(statements);
}

VarDecl *ThreadCopies::declareCopy(const VarDecl &original, FunctionDecl *function,
                                   StringRef suffix) {
  QualType type = original.getType().getNonReferenceType().getUnqualifiedType();
  auto *copy = VarDecl::Create(context, function, location, location,
                               &context.Idents.get((original.getName() + suffix).str()), type,
                               context.getTrivialTypeSourceInfo(type), SC_None);
  // An undefined value would let the optimiser drop the read that shows a dependence.
  if (type->isScalarType())
    copy->setInit(new (context) ImplicitValueInitExpr(type));
  else
    sema.ActOnUninitializedDecl(copy);
  return copy;
}

Expr *ThreadCopies::name(VarDecl *variable) {
  return DeclRefExpr::Create(context, {}, {}, variable, false, location,
                             variable->getType().getNonReferenceType(), VK_LValue);
}

Expr *ThreadCopies::combine(const ClauseReduction &reduction, Expr *value) {
  VarDecl *variable = reduction.variable;
  BinaryOperatorKind kind = llvm::StringSwitch<BinaryOperatorKind>(reduction.op)
                                .Case("&", BO_And)
                                .Case("|", BO_Or)
                                .Case("&&", BO_LAnd)
                                .Case("||", BO_LOr)
                                .Case("min", BO_GT)
                                .Default(BO_LT);
  Expr *result = binary(kind, name(variable), value);
  if (BinaryOperator::isRelationalOp(kind))
    result = sema.ActOnConditionalOp(location, location, result, value, name(variable)).get();
  return binary(BO_Assign, name(variable), result);
}

Expr *ThreadCopies::binary(BinaryOperatorKind kind, Expr *left, Expr *right) {
  return sema.CreateBuiltinBinOp(location, kind, left, right).get();
}

} // namespace tornado
