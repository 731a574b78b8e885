#include "Search.h"

using namespace clang;

namespace tornado {
namespace {

void flattenCommas(Expr *expression, std::vector<Expr *> &parts) {
  auto *comma = dyn_cast<BinaryOperator>(expression->IgnoreParenImpCasts());
  if (!comma || !comma->isCommaOp())
    return parts.push_back(expression);
  flattenCommas(comma->getLHS(), parts);
  parts.push_back(comma->getRHS());
}

class Searcher {
public:
  explicit Searcher(const Source &source) : source(source) {}

  void visit(Decl *declaration) {
    if (!declaration || !source.isUserCode(declaration->getLocation()) ||
        !visited.insert(declaration).second)
      return;
    if (auto *function = dyn_cast<FunctionDecl>(declaration))
      visitFunction(function);
    else if (auto *functions = dyn_cast<FunctionTemplateDecl>(declaration))
      visitInstantiations(functions);
    else if (auto *classes = dyn_cast<ClassTemplateDecl>(declaration))
      visitInstantiations(classes);
    else if (auto *befriended = dyn_cast<FriendDecl>(declaration))
      visit(befriended->getFriendDecl());
    else if (auto *variable = dyn_cast<VarDecl>(declaration))
      visitInitialiser(variable);
    else if (auto *scope = dyn_cast<DeclContext>(declaration))
      visitMembers(scope);
  }

  void visitMembers(DeclContext *scope) {
    for (Decl *member : scope->decls())
      if (auto *record = dyn_cast<CXXRecordDecl>(member); !record || !record->isLambda())
        visit(member);
  }

  Findings findings;

private:
  template <class Template> void visitInstantiations(Template *pattern) {
    for (auto *instantiation : pattern->specializations())
      for (auto *redeclaration : instantiation->redecls())
        visit(redeclaration);
  }

  void visitFunction(FunctionDecl *visited) {
    if (!visited->doesThisDeclarationHaveABody() || visited->isDependentContext())
      return;
    llvm::SaveAndRestore inFunction(function, visited);
    // A lambda is constexpr without being meant to be.
    auto *method = dyn_cast<CXXMethodDecl>(visited);
    bool isLambda = method && method->getParent()->isLambda();
    findings.functions[visited] = isLambda ? mayBeConstant : visited->isConstexpr();
    llvm::SaveAndRestore constant(mayBeConstant, isLambda ? false : visited->isConstexpr());
    if (auto *constructor = dyn_cast<CXXConstructorDecl>(visited))
      for (CXXCtorInitializer *initialiser : constructor->inits())
        visit(initialiser->getInit());
    visit(visited->getBody());
  }

  void visitInitialiser(VarDecl *variable) {
    llvm::SaveAndRestore constant(mayBeConstant, mayBeConstant || variable->isConstexpr());
    if (!variable->isTemplated())
      visit(variable->getInit());
  }

  void visit(Stmt *statement) {
    if (!statement)
      return;
    if (std::optional<MarkedLoop> marked = asMarkedLoop(statement)) {
      marked->function = function;
      marked->enclosingPragma = enclosingPragma;
      findings.loops.push_back(*marked);
      llvm::SaveAndRestore inLoop(enclosingPragma, std::optional(marked->pragma));
      visit(marked->loop);
    } else if (auto *lambda = dyn_cast<LambdaExpr>(statement)) {
      findings.localTypes[lambda->getLambdaClass()] = {function, lambda, mayBeConstant};
      for (Expr *initialiser : lambda->capture_inits())
        visit(initialiser);
      visit(lambda->getCallOperator());
      visit(lambda->getDependentCallOperator());
    } else if (auto *declarations = dyn_cast<DeclStmt>(statement)) {
      for (Decl *declaration : declarations->decls()) {
        if (isa<TagDecl>(declaration))
          findings.localTypes[declaration] = {function, declarations, mayBeConstant};
        visit(declaration);
      }
    } else {
      for (Stmt *child : statement->children())
        visit(child);
    }
  }

  const Source &source;
  llvm::DenseSet<Decl *> visited;
  FunctionDecl *function = nullptr;
  std::optional<unsigned> enclosingPragma;
  bool mayBeConstant = false;
};

std::optional<MarkedLoop> asPragma(Stmt *statement, StringRef marker) {
  auto *wrapper = dyn_cast_or_null<IfStmt>(statement);
  if (!wrapper || !wrapper->getElse() || !wrapper->getCond())
    return std::nullopt;
  auto *guarded = dyn_cast<BinaryOperator>(wrapper->getCond()->IgnoreImplicit());
  if (!guarded || guarded->getOpcode() != BO_LAnd)
    return std::nullopt;
  std::vector<Expr *> parts;
  flattenCommas(guarded->getRHS(), parts);
  auto *call = dyn_cast<CallExpr>(parts.front());
  const FunctionDecl *callee = call ? call->getDirectCallee() : nullptr;
  if (!callee || !callee->getIdentifier() || callee->getName() != marker)
    return std::nullopt;

  MarkedLoop marked;
  marked.pragma = cast<IntegerLiteral>(call->getArg(0))->getValue().getZExtValue();
  marked.items.assign(parts.begin() + 1, parts.end() - 1);
  marked.loop = wrapper->getElse();
  return marked;
}

} // namespace

std::optional<MarkedLoop> asMarkedLoop(Stmt *statement) {
  std::optional<MarkedLoop> marked = asPragma(statement, siteMarker);
  while (marked && isa<AttributedStmt>(marked->loop))
    marked->loop = cast<AttributedStmt>(marked->loop)->getSubStmt();
  return marked && (bodyOfFor(marked->loop) || isa<CompoundStmt>(marked->loop)) ? marked
                                                                                : std::nullopt;
}

std::optional<MarkedLoop> asSchedule(Stmt *statement) {
  return asPragma(statement, scheduleMarker);
}

Stmt **bodyOfFor(Stmt *statement) {
  if (!isa_and_nonnull<ForStmt, CXXForRangeStmt>(statement))
    return nullptr;
  Stmt **last = nullptr;
  for (Stmt *&child : statement->children())
    last = &child;
  return last;
}

Findings searchUnit(ASTContext &context, const Source &source) {
  Searcher searcher(source);
  searcher.visitMembers(context.getTranslationUnitDecl());
  return std::move(searcher.findings);
}

} // namespace tornado
