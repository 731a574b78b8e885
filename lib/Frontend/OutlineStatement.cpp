#include "Outline.h"

#include "FunctionMaker.h"

#include <clang/AST/GlobalDecl.h>
#include <llvm/IR/IRBuilder.h>

using namespace clang;

namespace tornado {
namespace {

/// Clang would build these in the place of a result that the new function does not have.
std::vector<VarDecl *> returnedVariables(Stmt *body) {
  std::vector<VarDecl *> variables;
  forEachSlot(body, [&](Stmt *part) {
    if (auto *declarations = dyn_cast<DeclStmt>(part))
      for (Decl *declaration : declarations->decls())
        if (auto *variable = dyn_cast<VarDecl>(declaration); variable && variable->isNRVOVariable())
          variables.push_back(variable);
  });
  return variables;
}

class StatementOutliner : FunctionMaker {
public:
  using FunctionMaker::FunctionMaker;

  HostStatement run(Stmt *statement, bool isResult, const std::string &name) {
    function = declare(name, values.size());
    Stmt *body = block({statement});
    turnJumpsIntoReturns(body);
    std::vector<Stmt *> statements{isResult ? declareAs(cast<Expr>(statement)) : statement};
    // The parts of a range-for's head share one scope.
    if (auto *parts = dyn_cast<CompoundStmt>(statement))
      statements.assign(parts->body_begin(), parts->body_end());
    for (Stmt *part : std::vector(statements)) {
      addResults(part, statements);
      // The sizes in a declaration's types are results too.
      for (Stmt **size : isa<DeclStmt>(part) ? writtenSizesOf(part) : SmallVector<Stmt **>())
        addResults(statements.emplace_back(declareAs(cast<Expr>(*size))), statements);
    }
    statements.push_back(call(marker::stop, {}));
    body = block(statements);
    redirectCaptures(body, function);
    std::vector<VarDecl *> returned = returnedVariables(body);
    for (VarDecl *variable : returned)
      variable->setNRVOVariable(false);
    emit(function, body);
    for (VarDecl *variable : returned)
      variable->setNRVOVariable(true);
    return {generator.GetModule()->getFunction(name), {}, objects()};
  }

private:
  Stmt *declareAs(Expr *value) {
    if (value->getType()->isVoidType())
      return value;
    QualType type =
        value->isGLValue() ? context.getLValueReferenceType(value->getType()) : value->getType();
    auto *variable = VarDecl::Create(context, function, location, location,
                                     &context.Idents.get("result"), type, nullptr, SC_None);
    variable->setInit(value);
    return new (context) DeclStmt(DeclGroupRef(variable), location, location);
  }

  void addResults(Stmt *statement, std::vector<Stmt *> &statements) {
    auto *declarations = dyn_cast<DeclStmt>(statement);
    if (!declarations)
      return;
    for (Decl *declaration : declarations->decls())
      if (auto *variable = dyn_cast<VarDecl>(declaration);
          variable && variable->hasInit() && variable->hasLocalStorage()) {
        QualType type = variable->getType().getNonReferenceType();
        Expr *name =
            DeclRefExpr::Create(context, {}, {}, variable, false, location, type, VK_LValue);
        statements.push_back(call(
            marker::result, {convert(unary(UO_AddrOf, name, context.getPointerType(type), location),
                                     context.VoidPtrTy, CK_BitCast)}));
      }
  }

  void turnJumpsIntoReturns(Stmt *&body) {
    forEachSlot(body, [&](Stmt *&slot) {
      if (!isa<ReturnStmt, GotoStmt>(slot))
        return;
      std::vector<Stmt *> statements;
      if (auto *exit = dyn_cast<ReturnStmt>(slot); exit && exit->getRetValue())
        addResults(statements.emplace_back(declareAs(exit->getRetValue())), statements);
      statements.push_back(ReturnStmt::Create(context, location, nullptr, nullptr));
      swap(slot, block(statements));
    });
  }

  FunctionDecl *function = nullptr;
};

} // namespace

HostStatement outlineStatement(Stmt *statement, bool isResult,
                               const std::vector<CapturedValue> &values, const std::string &name,
                               ASTContext &context, CodeGenerator &generator) {
  return StatementOutliner(statement->getSourceRange(), values, context, generator)
      .run(statement, isResult, name);
}

HostStatement outlineDestructor(const CXXDestructorDecl &destructor, const std::string &name,
                                CodeGenerator &generator) {
  llvm::Module &module = *generator.GetModule();
  llvm::IRBuilder<> builder(module.getContext());
  auto *type = llvm::FunctionType::get(builder.getVoidTy(), builder.getPtrTy(), false);
  auto *function = llvm::Function::Create(type, llvm::Function::ExternalLinkage, name, module);
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", function));
  builder
      .CreateCall(type, generator.GetAddrOfGlobal({&destructor, Dtor_Complete}, false),
                  function->getArg(0))
      ->setDoesNotThrow();
  builder.CreateRetVoid();
  return {function, {}, {{"this"}}};
}

} // namespace tornado
