#include "Lifetimes.h"

#include "Mentions.h"

using namespace clang;

namespace tornado {

SmallVector<VarDecl *> variablesOf(Stmt *statement) {
  SmallVector<VarDecl *> variables;
  if (auto *declarations = dyn_cast_or_null<DeclStmt>(statement))
    for (Decl *declaration : declarations->decls())
      if (auto *variable = dyn_cast<VarDecl>(declaration))
        variables.push_back(variable);
  return variables;
}

Stmt *asLocalDeclaration(Stmt *declarations, FunctionDecl &function) {
  auto *original = dyn_cast<VarDecl>(*cast<DeclStmt>(declarations)->decl_begin());
  if (!cast<DeclStmt>(declarations)->isSingleDecl() || !original->getIdentifier() ||
      mentions(original->getInit(), original) || anyPart(original->getInit(), [](Stmt *part) {
        auto *temporary = dyn_cast<MaterializeTemporaryExpr>(part);
        return temporary && temporary->getExtendingDecl();
      }))
    return nullptr;
  ASTContext &context = function.getASTContext();
  SourceLocation place = original->getLocation();
  auto *copy = VarDecl::Create(context, &function, place, place,
                               &context.Idents.get(original->getNameAsString() + staticCopySuffix),
                               original->getType(), nullptr, SC_None);
  copy->setInit(original->getInit());
  return new (context)
      DeclStmt(DeclGroupRef(copy), declarations->getBeginLoc(), declarations->getEndLoc());
}

GuardedCode endOf(VarDecl &variable) {
  bool keepsTemporary = variable.hasInit() && anyPart(variable.getInit(), [](Stmt *part) {
                          auto *temporary = dyn_cast<MaterializeTemporaryExpr>(part);
                          return temporary && temporary->getExtendingDecl() &&
                                 temporary->getType().isDestructedType();
                        });
  auto *decomposition = dyn_cast<DecompositionDecl>(&variable);
  bool bindsTemporary =
      decomposition && llvm::any_of(decomposition->bindings(), [](BindingDecl *binding) {
        return binding->getHoldingVar() && endOf(*binding->getHoldingVar()).obstacle;
      });
  if (keepsTemporary || bindsTemporary || variable.hasAttr<CleanupAttr>())
    return GuardedCode{.obstacle = ""};
  if (!variable.getType().isDestructedType())
    return {};
  const CXXRecordDecl *record = variable.getType()->getAsCXXRecordDecl();
  return record && variable.getIdentifier() ? GuardedCode{.destructor = record->getDestructor()}
                                            : GuardedCode{.obstacle = ""};
}

bool runsCodeAtEnd(VarDecl *variable) {
  return endOf(*variable).obstacle || endOf(*variable).destructor;
}

bool returns(Stmt *statement, const VarDecl &variable) {
  auto *exit = dyn_cast<ReturnStmt>(statement);
  auto *name = exit && exit->getRetValue()
                   ? dyn_cast<DeclRefExpr>(
                         exit->getRetValue()->IgnoreUnlessSpelledInSource()->IgnoreParens())
                   : nullptr;
  return exit && (exit->getNRVOCandidate() == &variable || (name && name->getDecl() == &variable));
}

bool mayEndUnreturned(const VarDecl &variable, const FunctionDecl &function) {
  auto mayThrowAtEnd = [](VarDecl *other) {
    const CXXDestructorDecl *destructor = endOf(*other).destructor;
    return endOf(*other).obstacle ||
           (destructor && !destructor->getType()->castAs<FunctionProtoType>()->isNothrow());
  };
  return anyPart(function.getBody(), [&](Stmt *part) {
    return isa<GotoStmt>(part) || (isa<ReturnStmt>(part) && !returns(part, variable)) ||
           llvm::any_of(variablesOf(part), mayThrowAtEnd);
  });
}

bool holdsArray(QualType type) {
  const RecordDecl *record = type->getAsRecordDecl();
  return type->isArrayType() || (record && llvm::any_of(record->fields(), [](FieldDecl *field) {
                                   return holdsArray(field->getType());
                                 }));
}

} // namespace tornado
