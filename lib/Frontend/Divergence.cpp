#include "Divergence.h"

using namespace clang;

namespace tornado {
namespace {

bool touches(const Difference &difference, TokenRange range) {
  return difference.begin <= range.last && difference.end > range.first;
}

void addToIndex(const NamedDecl *declaration,
                llvm::StringMap<std::vector<const NamedDecl *>> &index) {
  if (!declaration->getIdentifier())
    return;
  // An enumerator's value depends on those before it.
  const auto *owner = dyn_cast<EnumDecl>(declaration->getDeclContext());
  index[declaration->getName()].push_back(owner ? owner : declaration);
  if (const auto *enumeration = dyn_cast<EnumDecl>(declaration))
    for (const EnumConstantDecl *enumerator : enumeration->enumerators())
      addToIndex(enumerator, index);
}

} // namespace

std::vector<const NamedDecl *> reachedDeclarations(CodeGenerator &generator,
                                                   const llvm::Function *start) {
  llvm::SetVector<const llvm::Value *> reached;
  reached.insert(start);
  std::vector<const NamedDecl *> declarations;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const llvm::Value *value = reached[next];
    if (isa<llvm::GlobalValue>(value) && next > 0)
      if (auto *named =
              dyn_cast_or_null<NamedDecl>(generator.GetDeclForMangledName(value->getName())))
        declarations.push_back(named);
    auto addConstantsOf = [&](const llvm::User &user) {
      for (const llvm::Value *operand : user.operands())
        if (isa<llvm::GlobalValue, llvm::ConstantExpr>(operand))
          reached.insert(operand);
    };
    addConstantsOf(*cast<llvm::User>(value));
    if (const auto *function = dyn_cast<llvm::Function>(value))
      llvm::for_each(llvm::instructions(function), addConstantsOf);
  }
  return declarations;
}

class DivergenceCheck::Walk {
public:
  explicit Walk(const DivergenceCheck &check) : check(check), source(check.source) {}

  void addLocalsOf(const FunctionDecl *function) {
    for (const DeclContext *scope = function; scope; scope = scope->getParent())
      if (scope->isFunctionOrMethod())
        for (const Decl *local : scope->decls())
          if (const auto *named = dyn_cast<NamedDecl>(local))
            addLocal(named);
    for (const ParmVarDecl *parameter : function->parameters())
      addLocal(parameter);
  }

  void visit(const NamedDecl &declaration) {
    if (!visited.insert(&declaration).second)
      return;
    if (const auto *function = dyn_cast<FunctionDecl>(&declaration)) {
      if (function->getIdentifier())
        functionNames.insert(function->getName());
      if (function->getParentFunctionOrMethod())
        addLocalsOf(function);
    }
    visit(rangeThatMatters(declaration));
  }

  void ignore(const NamedDecl *declaration) { visited.insert(declaration); }

  void visit(SourceRange range) {
    if (std::optional<TokenRange> tokens = source.tokensOf(range))
      pending.push_back(*tokens);
  }

  const Difference *finish() {
    while (!pending.empty()) {
      TokenRange range = pending.pop_back_val();
      // What ends a declaration or a statement may follow its last token.
      ++range.last;
      for (const Difference &difference : source.differences)
        if (touches(difference, range) && !startsAfterSemicolon(difference, range))
          return &difference;
      for (unsigned token = range.first; token < range.last; ++token)
        if (source.stream.tokens[token].isIdentifier)
          follow(source.stream.tokens[token].spelling);
    }
    for (const Difference *difference : check.amongDeclarations)
      for (const std::string &word : difference->hostWords)
        if (functionNames.contains(word) || (word == "operator" && !functionNames.empty()))
          return difference;
    return nullptr;
  }

private:
  void addLocal(const NamedDecl *local) {
    if (indexed.insert(local).second)
      addToIndex(local, locals);
    if (const auto *enumeration = dyn_cast<EnumDecl>(local))
      for (const EnumConstantDecl *enumerator : enumeration->enumerators())
        addLocal(enumerator);
  }

  bool startsAfterSemicolon(const Difference &difference, TokenRange range) const {
    return difference.begin == range.last &&
           llvm::is_contained({"}", ";"}, source.stream.tokens[range.last - 1].spelling);
  }

  /// A variable's initialiser reaches the kernel only if the variable is a constant.
  static SourceRange rangeThatMatters(const NamedDecl &declaration) {
    const auto *variable = dyn_cast<VarDecl>(&declaration);
    if (variable && variable->getTypeSourceInfo() &&
        !variable->getType()->getContainedDeducedType() &&
        !variable->getType().isConstant(variable->getASTContext()))
      return {variable->getBeginLoc(), variable->DeclaratorDecl::getSourceRange().getEnd()};
    const auto *function = dyn_cast<FunctionDecl>(&declaration);
    const FunctionDecl *pattern = function ? function->getTemplateInstantiationPattern() : nullptr;
    return (pattern ? pattern : &declaration)->getSourceRange();
  }

  void follow(const std::string &name) {
    if (!names.insert(name).second)
      return;
    for (const NameIndex *index : {&check.declarations, &std::as_const(locals)})
      if (auto found = index->find(name); found != index->end())
        for (const NamedDecl *declaration : found->second)
          visit(*declaration);
  }

  const DivergenceCheck &check;
  const Source &source;
  NameIndex locals;
  SmallVector<TokenRange> pending;
  llvm::DenseSet<const NamedDecl *> visited, indexed;
  llvm::StringSet<> names, functionNames;
};

DivergenceCheck::DivergenceCheck(const Source &source, const Findings &findings) : source(source) {
  if (source.differences.empty())
    return;
  std::vector<TokenRange> bodies;
  for (const NamedDecl *declaration : findings.declarations) {
    addToIndex(declaration, declarations);
    if (const FunctionDecl *function = declaration->getAsFunction();
        function && function->getBody())
      if (std::optional<TokenRange> body = source.tokensOf(function->getBody()->getSourceRange()))
        bodies.push_back(*body);
  }
  for (const Difference &difference : source.differences)
    if (llvm::none_of(bodies, [&](TokenRange body) {
          return difference.begin > body.first && difference.end <= body.last;
        }))
      amongDeclarations.push_back(&difference);
}

const Difference *DivergenceCheck::affecting(const MarkedLoop &marked,
                                             ArrayRef<const NamedDecl *> uses,
                                             ArrayRef<const NamedDecl *> tested) const {
  Walk walk(*this);
  for (const NamedDecl *declaration : tested)
    walk.ignore(declaration);
  walk.addLocalsOf(marked.function);
  if (marked.loop)
    walk.visit(marked.loop->getSourceRange());
  for (const NamedDecl *used : uses)
    walk.visit(*used);
  return walk.finish();
}

std::string shapeTestFor(const ValueDecl &variable, const ASTContext &context) {
  if (!variable.getType()->isPointerType() || !context.getLangOpts().CPlusPlus)
    return "";
  std::string name = variable.getNameAsString(), element = name + "[0]";
  QualType type = variable.getType()->getPointeeType();
  for (; const auto *array = context.getAsVariableArrayType(type); element += "[0]")
    type = array->getElementType();
  if (!type->isBuiltinType() || !variable.getType()->isVariablyModifiedType())
    return "";
  return "__is_same(__typeof__(&" + element + "), " +
         type.getCanonicalType().getAsString(context.getPrintingPolicy()) +
         " *) && (const volatile void *)&" + element + " == (const volatile void *)" + name;
}

const Difference *DivergenceCheck::affecting(const NamedDecl &declaration) const {
  Walk walk(*this);
  walk.visit(declaration);
  return walk.finish();
}

} // namespace tornado
