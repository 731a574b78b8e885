#include "Identity.h"

#include "ClangVersions.h"
#include "Types.h"
#include "tornado/Frontend/Frontend.h"
#include "tornado/Support/Text.h"

using namespace clang;

namespace tornado {
namespace {

/// One template around a function, with the parameters as the function's definition names them.
struct Level {
  const TemplateParameterList *parameters;
  ArrayRef<TemplateArgument> arguments;
  /// Set for a function template.
  const FunctionDecl *function = nullptr, *pattern = nullptr;
};

/// From the innermost template outwards.
std::vector<Level> levelsOf(const FunctionDecl &function) {
  std::vector<Level> levels;
  // A member that is defined outside its class names the class's parameters anew.
  SmallVector<const TemplateParameterList *> renamed;
  for (const DeclContext *scope = &function; scope; scope = scope->getParent()) {
    if (const auto *current = dyn_cast<FunctionDecl>(scope)) {
      const FunctionDecl *pattern = current->getTemplateInstantiationPattern();
      if (!pattern)
        continue;
      if (current->getPrimaryTemplate() && pattern->getDescribedFunctionTemplate())
        levels.push_back({pattern->getDescribedFunctionTemplate()->getTemplateParameters(),
                          current->getTemplateSpecializationArgs()->asArray(), current, pattern});
      llvm::append_range(renamed, outerParameterLists(*pattern));
      // A friend that is defined in a class template depends on its arguments.
      if (current->getFriendObjectKind() && current->getLexicalParent()->isRecord())
        scope = current->getLexicalParent();
    }
    const auto *record = dyn_cast<ClassTemplateSpecializationDecl>(scope);
    const CXXRecordDecl *pattern = record ? record->getTemplateInstantiationPattern() : nullptr;
    if (pattern && !record->isExplicitSpecialization())
      levels.push_back(
          {renamed.empty() ? pattern->getDescribedTemplateParams() : renamed.pop_back_val(),
           record->getTemplateInstantiationArgs().asArray()});
  }
  return levels;
}

std::string hashExpression(const std::string &seed, ArrayRef<KeyPart> parts) {
  std::string expression = "tornado_hash(" + seed;
  for (const KeyPart &part : parts)
    expression += ", " + part.expression;
  return expression + ")";
}

std::optional<std::uint64_t> hashValue(std::uint64_t seed, ArrayRef<KeyPart> parts) {
  for (const KeyPart &part : parts) {
    if (!part.value)
      return std::nullopt;
    seed = mixKey(seed, *part.value);
  }
  return seed;
}

} // namespace

std::string Identities::describeArguments(const FunctionDecl &function) {
  std::vector<TemplateArgument> arguments;
  for (const Level &level : levelsOf(function))
    arguments.insert(arguments.begin(), level.arguments.begin(), level.arguments.end());
  std::string text;
  llvm::raw_string_ostream stream(text);
  if (!arguments.empty())
    printTemplateArgumentList(stream, arguments, function.getASTContext().getPrintingPolicy());
  return text;
}

std::uint64_t Identities::idOfName(const std::string &type) {
  auto [entry, isNew] = namedTypes.try_emplace(type, namedTypes.size() + 1);
  if (isNew)
    unit.typeNamings.push_back("tornado_name< " + type + " >(" + std::to_string(entry->second) +
                               ");");
  return entry->second;
}

std::optional<std::uint64_t> Identities::idOfLocal(const LocalType &local, const TagDecl &type) {
  const auto *lambda = dyn_cast<LambdaExpr>(local.definition);
  if (!local.function) {
    const auto *variable =
        dyn_cast_or_null<VarDecl>(cast<CXXRecordDecl>(type).getLambdaContextDecl());
    std::string name = variable ? spellDeclaration(*variable) : "";
    if (name.empty() || variable->getType()->getAsTagDecl() != &type)
      return std::nullopt;
    return idOfName("tornado_bare<decltype(" + name + ")>::type");
  }

  std::optional<TokenRange> tokens = source.tokensOf(local.definition->getSourceRange());
  if (!tokens || local.mayBeConstantEvaluated ||
      !source.stream.tokens[tokens->first].inHostOutput ||
      !source.stream.tokens[tokens->last].inHostOutput || (!lambda && !type.getIdentifier()))
    return std::nullopt;
  std::vector<KeyPart> parts = keyParts(*local.function);
  std::uint64_t seed = std::uint64_t(*source.tokenAt(type.getLocation()) + 1) << 32;
  std::optional<std::uint64_t> id = hashValue(seed, parts);
  std::string key = hashExpression(std::to_string(seed) + "UL", parts);
  if (!id || !editedDefinitions.insert(key).second)
    return id;
  if (lambda) {
    unit.edits.push_back({tokens->first, Edit::Position::Before, "tornado_mark(" + key + ", "});
    unit.edits.push_back({tokens->last, Edit::Position::After, ")"});
  } else {
    unit.edits.push_back({tokens->last, Edit::Position::After,
                          " tornado_name<" + type.getNameAsString() + ">(" + key + ");"});
  }
  return id;
}

/// Follows the partial specialisations of `tornado_type` in the glue.
std::optional<std::uint64_t> Identities::idOf(QualType type) {
  type = type.getCanonicalType();
  auto wrapped = [&](std::uint64_t kind, QualType inner) {
    return hashValue(kind, KeyPart{"", idOf(inner)});
  };
  if (type.isConstQualified()) {
    Qualifiers qualifiers;
    QualType bare = context.getUnqualifiedArrayType(type, qualifiers);
    qualifiers.removeConst();
    return wrapped(1, context.getQualifiedType(bare, qualifiers));
  }
  if (!type.hasQualifiers() && (type->isPointerType() || type->isReferenceType()))
    return wrapped(type->isPointerType()           ? 2
                   : type->isLValueReferenceType() ? 3
                                                   : 4,
                   type->getPointeeType());
  if (std::string name = spellType(type, context); !name.empty())
    return idOfName(name);
  auto local = findings.localTypes.find(type->getAsTagDecl());
  if (local == findings.localTypes.end() || type.hasQualifiers())
    return std::nullopt;
  return idOfLocal(local->second, *type->getAsTagDecl());
}

std::optional<std::uint64_t> Identities::idOf(const TemplateArgument &argument) {
  if (argument.getKind() == TemplateArgument::Type)
    return idOf(argument.getAsType());
  if (argument.getKind() == TemplateArgument::Integral)
    return argument.getAsIntegral().extOrTrunc(64).getZExtValue();
  if (argument.getKind() == TemplateArgument::Declaration) {
    QualType type = argument.getParamTypeForDecl();
    std::string name = spellDeclaration(*argument.getAsDecl()), spelt = spellType(type, context);
    if (name.empty() || spelt.empty() || !type->isPointerType())
      return std::nullopt;
    bool isArray = argument.getAsDecl()->getType()->isArrayType();
    return idOfName("tornado_value<" + spelt + (isArray ? ", " : ", &") + name + ">");
  }
  if (argument.getKind() != TemplateArgument::Pack)
    return std::nullopt;
  std::vector<KeyPart> parts;
  for (const TemplateArgument &element : argument.pack_elements())
    parts.push_back({"", idOf(element)});
  return hashValue(0, parts);
}

KeyPart Identities::partFor(const NamedDecl &parameter, const TemplateArgument &argument) {
  const auto *value = dyn_cast<NonTypeTemplateParmDecl>(&parameter);
  const char *pattern = "tornado_type<${name}>::id()";
  if (value && value->getType()->isPointerType())
    pattern = "tornado_type<tornado_value<decltype(${name}), ${name}> >::id()";
  else if (value)
    pattern = "(unsigned long)(${name})";
  KeyPart part{fill(pattern, {{"name", parameter.getNameAsString()}}), idOf(argument)};
  if (value && argument.getKind() == TemplateArgument::Declaration &&
      !value->getType()->isPointerType())
    part.value.reset();
  // For `auto`, the value alone would not tell 1 from 1L.
  if (value && value->getType()->getContainedDeducedType()) {
    part.expression = fill("tornado_hash(0, ${value}, tornado_type<decltype(${name})>::id())",
                           {{"value", part.expression}, {"name", parameter.getNameAsString()}});
    part.value = argument.getKind() == TemplateArgument::Integral
                     ? hashValue(0, {part, {"", idOf(argument.getIntegralType())}})
                     : std::nullopt;
  }
  if (parameter.isParameterPack())
    part.expression = "tornado_hash(0, " + part.expression + "...)";
  return part;
}

std::vector<KeyPart> Identities::keyParts(const FunctionDecl &function) {
  std::vector<KeyPart> parts;
  for (const Level &level : levelsOf(function)) {
    for (auto [parameter, argument] : llvm::zip(*level.parameters, level.arguments))
      if (parameter->getIdentifier() && !parameter->isImplicit())
        parts.push_back(partFor(*parameter, argument));
    if (!level.function || llvm::none_of(*level.parameters, std::mem_fn(&Decl::isImplicit)))
      continue;
    // The type of an `auto` parameter has no name but through `decltype`.
    for (const ParmVarDecl *written : level.pattern->parameters()) {
      if (!written->getIdentifier() || !written->getType()->isDependentType())
        continue;
      std::vector<KeyPart> elements;
      for (const ParmVarDecl *actual : level.function->parameters())
        if (actual->getIdentifier() == written->getIdentifier())
          elements.push_back({"", idOf(actual->getType())});
      parts.push_back({"tornado_hash(0, tornado_type<decltype(" + written->getNameAsString() +
                           ")>::id()" + (written->isParameterPack() ? "...)" : ")"),
                       hashValue(0, elements)});
    }
  }
  return parts;
}

void Identities::assignKeys(Site &site, ArrayRef<const FunctionDecl *> functions) {
  auto refuse = [](Instance &instance, const char *cause) {
    if (!instance.refusal)
      instance.refusal = Refusal{Reason::Instantiation, {}, cause};
  };
  // With no difference in the code, the host compiler makes the same instantiations as Clang.
  if (functions.size() == 1 && (source.differences.empty() || levelsOf(*functions[0]).empty()))
    return;

  std::vector<std::vector<KeyPart>> parts;
  for (const FunctionDecl *function : functions)
    parts.push_back(keyParts(*function));
  for (std::size_t position = parts[0].size(); source.differences.empty() && position-- > 0;) {
    // An argument without identity does no harm if the other arguments tell the instances apart.
    if (llvm::all_of(parts,
                     [&](auto &own) { return position >= own.size() || own[position].value; }))
      continue;
    for (std::vector<KeyPart> &own : parts)
      if (position < own.size())
        own.erase(own.begin() + position);
  }

  std::map<std::uint64_t, unsigned> uses;
  for (auto [instance, own] : llvm::zip(site.instances, parts)) {
    std::optional<std::uint64_t> key = hashValue(0, own);
    if (key)
      site.key = hashExpression("0", own);
    else
      refuse(instance, "a template argument has no name that the host compiler would know");
    ++uses[instance.key = key.value_or(keyMultiplier)];
  }
  for (Instance &instance : site.instances)
    if (uses[instance.key] > 1)
      refuse(instance, "this instantiation cannot be told from another");
}

} // namespace tornado
