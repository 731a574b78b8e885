#include "Divergence.h"

#include "tornado/Support/Refusal.h"
#include "tornado/Support/Text.h"

#include <llvm/Support/Regex.h>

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

/// A variable's initialiser reaches the kernel only if the variable is a constant.
SourceRange rangeThatMatters(const NamedDecl &declaration) {
  const auto *variable = dyn_cast<VarDecl>(&declaration);
  if (variable && variable->getTypeSourceInfo() &&
      !variable->getType()->getContainedDeducedType() && !variable->getType()->isDependentType() &&
      !variable->getType().isConstant(variable->getASTContext()))
    return {variable->getBeginLoc(), variable->DeclaratorDecl::getSourceRange().getEnd()};
  const NamedDecl *pattern = nullptr;
  if (const auto *function = dyn_cast<FunctionDecl>(&declaration))
    pattern = function->getTemplateInstantiationPattern();
  else if (const auto *record = dyn_cast<CXXRecordDecl>(&declaration))
    pattern = record->getTemplateInstantiationPattern();
  return (pattern ? pattern : &declaration)->getSourceRange();
}

/// The macro whose expansion is the first thing to differ, or empty.
std::string macroAt(const Difference &difference, const TokenStream &stream) {
  if (difference.begin == difference.end || !stream.tokens[difference.begin].isFromMacro)
    return "";
  const SourceToken &token = stream.tokens[difference.begin];
  return StringRef(stream.buffers[token.buffer].text)
      .substr(token.span.begin)
      .take_while([](char byte) { return llvm::isAlnum(byte) || byte == '_'; })
      .str();
}

} // namespace

class DivergenceCheck::Walk {
public:
  explicit Walk(DivergenceCheck &check) : check(check), source(check.source) {}

  void addLocalsOf(const FunctionDecl *function) {
    for (const DeclContext *scope = function; scope; scope = scope->getParent())
      if (scope->isFunctionOrMethod())
        for (const Decl *local : scope->decls())
          if (const auto *named = dyn_cast<NamedDecl>(local))
            addLocal(named);
    for (const ParmVarDecl *parameter : function->parameters())
      addLocal(parameter);
  }

  /// An attribute of the function that a loop is in, or of one around that, holds for the loop.
  void checkHeadsAround(const FunctionDecl *function) const {
    for (const DeclContext *scope = function; scope; scope = scope->getParent())
      if (const auto *around = dyn_cast<FunctionDecl>(scope))
        for (const FunctionDecl *declared : around->redecls())
          for (const Difference &difference : source.differences)
            if (std::optional<unsigned> name = source.tokenAt(declared->getLocation());
                name && !difference.cause.empty() && touches(difference, {*name, *name}))
              refuse(difference, around);
  }

  /// For what the kernel's code refers to directly.
  void visitUsed(const NamedDecl &declaration) {
    const auto *function = dyn_cast<FunctionDecl>(&declaration);
    if (!function)
      return visit(declaration, false);
    for (const FunctionDecl *declared : function->redecls())
      visit(*declared, true);
  }

  void ignore(const NamedDecl *declaration) { visited.insert(declaration); }

  void visit(SourceRange range, const NamedDecl *owner, bool isRun) {
    if (std::optional<TokenRange> tokens = source.tokensOf(range))
      pending.push_back({*tokens, owner, isRun});
  }

  void finish() {
    while (!pending.empty())
      read(pending.pop_back_val());
    for (const Difference *difference : check.amongDeclarations)
      for (const std::string &word : difference->hostWords)
        if (const NamedDecl *rival = overloadable.lookup(word);
            rival && (rival->getAsFunction() || difference->hostWords.contains("template")))
          refuse(*difference, rival);
        else if (word == "operator" && hasFunctions)
          refuse(*difference, nullptr);
    for (StringRef name : names.keys())
      check.agreedNames.insert(name);
  }

private:
  struct Stretch {
    TokenRange tokens;
    const NamedDecl *owner;
    /// Whether the kernel runs it, so that the bodies in it count too.
    bool isRun;
  };

  [[noreturn]] void refuse(const Difference &difference, const NamedDecl *owner) const {
    std::string cause = difference.cause, macro = macroAt(difference, source.stream);
    if (cause.empty())
      cause = "Clang, which makes the kernel, sees other code than the host compiler " +
              (!macro.empty()                  ? "in the macro " + quote(macro)
               : owner && owner->getDeclName() ? "for " + quote(owner->getNameAsString())
                                               : "here");
    throw Refusal{Reason::CompilersDiffer, difference.place, cause};
  }

  void visit(const NamedDecl &declaration, bool isRun) {
    if (!visited.insert(&declaration).second)
      return;
    const FunctionDecl *function = declaration.getAsFunction();
    hasFunctions |= function != nullptr;
    if (declaration.getIdentifier() && (function || isa<TemplateDecl>(declaration)))
      overloadable[declaration.getName()] = &declaration;
    if (function && function->getParentFunctionOrMethod())
      addLocalsOf(function);
    visit(rangeThatMatters(declaration), &declaration, isRun);
  }

  void read(const Stretch &stretch) {
    unsigned first = stretch.tokens.first;
    for (unsigned token = first; token <= stretch.tokens.last; ++token) {
      if (source.stream.tokens[token].isIdentifier)
        follow(source.stream.tokens[token].spelling);
      if (unsigned end = stretch.isRun ? 0 : check.calledBodies.lookup(token)) {
        compare({first, token}, stretch.owner);
        token = end;
        first = end + 1;
      }
    }
    // What ends a declaration or a statement may follow its last token.
    unsigned last = stretch.tokens.last;
    compare({first, last + !llvm::is_contained({"}", ";"}, source.stream.tokens[last].spelling)},
            stretch.owner);
    // So may the attributes of a type.
    if (isa_and_nonnull<TagDecl>(stretch.owner) && last + 1 < source.stream.tokens.size() &&
        source.stream.tokens[last + 1].spelling != ";")
      compare({last, last + 1}, stretch.owner);
  }

  void compare(TokenRange range, const NamedDecl *owner) const {
    for (const Difference &difference : source.differences)
      if (range.first <= range.last && touches(difference, range))
        refuse(difference, owner);
  }

  void addLocal(const NamedDecl *local) {
    if (indexed.insert(local).second)
      addToIndex(local, locals);
    if (const auto *enumeration = dyn_cast<EnumDecl>(local))
      for (const EnumConstantDecl *enumerator : enumeration->enumerators())
        addLocal(enumerator);
  }

  void follow(const std::string &name) {
    if (!names.insert(name).second)
      return;
    auto visitAllIn = [&](const NameIndex &index) {
      if (auto found = index.find(name); found != index.end())
        for (const NamedDecl *declaration : found->second)
          visit(*declaration, false);
    };
    visitAllIn(locals);
    if (!check.agreedNames.contains(name))
      visitAllIn(check.declarations);
  }

  DivergenceCheck &check;
  const Source &source;
  NameIndex locals;
  SmallVector<Stretch> pending;
  llvm::DenseSet<const NamedDecl *> visited, indexed;
  llvm::StringSet<> names;
  /// The functions and templates of which the host may see a further overload or specialisation.
  llvm::StringMap<const NamedDecl *> overloadable;
  bool hasFunctions = false;
};

DivergenceCheck::DivergenceCheck(const ASTContext &context, const Source &source) : source(source) {
  if (source.differences.empty())
    return;
  std::vector<TokenRange> bodies;
  index(*context.getTranslationUnitDecl(), bodies);
  for (const Difference &difference : source.differences)
    if (llvm::none_of(bodies, [&](TokenRange body) {
          return difference.begin > body.first && difference.end <= body.last;
        }))
      amongDeclarations.push_back(&difference);
}

void DivergenceCheck::index(const DeclContext &scope, std::vector<TokenRange> &bodies) {
  for (const Decl *member : scope.decls()) {
    if (const auto *befriended = dyn_cast<FriendDecl>(member))
      member = befriended->getFriendDecl();
    if (!member || member->isImplicit() || !source.isCompared(member->getLocation()))
      continue;
    if (const auto *named = dyn_cast<NamedDecl>(member); named && !isa<NamespaceDecl>(named))
      addToIndex(named, declarations);
    if (const auto *classes = dyn_cast<ClassTemplateDecl>(member))
      member = classes->getTemplatedDecl();
    const FunctionDecl *function = member->getAsFunction();
    if (const auto *inner = dyn_cast<DeclContext>(member); inner && !function)
      index(*inner, bodies);
    std::optional<TokenRange> body =
        function && function->doesThisDeclarationHaveABody() && function->getBody()
            ? source.tokensOf(function->getBody()->getSourceRange())
            : std::nullopt;
    if (body)
      bodies.push_back(*body);
    if (body && !function->isConstexpr() &&
        !function->getDeclaredReturnType()->getContainedDeducedType())
      calledBodies[body->first] = body->last;
  }
}

void DivergenceCheck::check(const MarkedLoop &marked, ArrayRef<const NamedDecl *> uses,
                            ArrayRef<const NamedDecl *> tested) {
  if (source.differences.empty())
    return;
  Walk walk(*this);
  for (const NamedDecl *declaration : tested)
    walk.ignore(declaration);
  walk.checkHeadsAround(marked.function);
  walk.addLocalsOf(marked.function);
  if (marked.loop)
    walk.visit(marked.loop->getSourceRange(), nullptr, true);
  for (const NamedDecl *used : uses)
    walk.visitUsed(*used);
  walk.finish();
}

void DivergenceCheck::check(const NamedDecl &declaration) {
  if (source.differences.empty())
    return;
  Walk walk(*this);
  walk.visitUsed(declaration);
  walk.finish();
}

std::optional<TokenRange> viewsDeclaredAround(const Difference &difference, const Source &source) {
  const std::vector<SourceToken> &tokens = source.stream.tokens;
  auto endsStatement = [&](unsigned token) {
    return tokens[token].inHostOutput &&
           llvm::is_contained({";", "{", "}"}, tokens[token].spelling);
  };
  if (difference.begin == 0 || !difference.cause.empty())
    return std::nullopt;
  unsigned before = difference.begin - 1, last = difference.end - 1;
  while (before > 0 && !endsStatement(before))
    --before;
  while (last + 1 < tokens.size() &&
         !(tokens[last].spelling == ";" && tokens[last + 1].inHostOutput))
    ++last;
  if (last + 1 == tokens.size() || !endsStatement(before))
    return std::nullopt;
  std::string text;
  StringRef hosts =
      StringRef(source.hostText)
          .slice(tokens[before].inHostOutput->end, tokens[last + 1].inHostOutput->begin);
  for (StringRef line : llvm::split(hosts, '\n'))
    if (!line.starts_with("#"))
      llvm::copy_if(line, std::back_inserter(text), std::not_fn(llvm::isSpace));
  // As in `double (*grid)[n + 1] = (double (*)[n + 1])memory;`.
  static const llvm::Regex views(
      fill(R"(^(${word}\(\*${word}\)${sizes}=\(${word}\(\*\)${sizes}\)${word};)*$)",
           {{"word", "[[:alnum:]_]+"}, {"sizes", R"((\[[[:alnum:]_]+([-+*][[:alnum:]_]+)*\])+)"}}));
  return views.match(text) ? std::optional(TokenRange{before + 1, last}) : std::nullopt;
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

} // namespace tornado
