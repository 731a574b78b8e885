#include "Types.h"

#include "ClangVersions.h"

using namespace clang;

namespace tornado {
namespace {

PrintingPolicy policyFor(const ASTContext &context) {
  PrintingPolicy policy = context.getPrintingPolicy();
  policy.SuppressUnwrittenScope = policy.FullyQualifiedName = true;
  printCanonically(policy);
  policy.AlwaysIncludeTypeForTemplateArgument = true;
  return policy;
}

bool isNameable(QualType type);

bool isNameable(const TemplateArgument &argument) {
  switch (argument.getKind()) {
  case TemplateArgument::Type:
    return isNameable(argument.getAsType());
  case TemplateArgument::Integral:
    return isNameable(argument.getIntegralType());
  case TemplateArgument::Pack:
    return llvm::all_of(argument.pack_elements(), [](auto &part) { return isNameable(part); });
  default:
    return false;
  }
}

bool isNameable(const NamedDecl &declaration) {
  const auto *tag = dyn_cast<TagDecl>(&declaration);
  if (!declaration.getIdentifier() && !(tag && tag->getTypedefNameForAnonDecl()))
    return false;
  ArrayRef<TemplateArgument> arguments;
  const NamedDecl *declared = &declaration;
  if (const auto *record = dyn_cast<ClassTemplateSpecializationDecl>(&declaration))
    arguments = record->getTemplateArgs().asArray(), declared = record->getSpecializedTemplate();
  if (const auto *variable = dyn_cast<VarTemplateSpecializationDecl>(&declaration))
    arguments = variable->getTemplateArgs().asArray();
  if (const auto *function = dyn_cast<FunctionDecl>(&declaration);
      function && function->getTemplateSpecializationArgs())
    arguments = function->getTemplateSpecializationArgs()->asArray();
  if (!isNameable(TemplateArgument(arguments)) || declaration.getParentFunctionOrMethod())
    return false;
  const auto *owner = dyn_cast<RecordDecl>(declaration.getDeclContext());
  return !owner || (declared->getAccess() == AS_public && isNameable(*owner));
}

bool isNameable(QualType type) {
  type = type.getCanonicalType();
  if (const TagDecl *tag = type->getAsTagDecl())
    return isNameable(*tag);
  if (const auto *array = dyn_cast<ConstantArrayType>(type))
    return isNameable(array->getElementType());
  if (const auto *function = dyn_cast<FunctionProtoType>(type))
    return isNameable(function->getReturnType()) &&
           llvm::all_of(function->param_types(), [](QualType part) { return isNameable(part); });
  if (isa<PointerType, ReferenceType>(type))
    return isNameable(type->getPointeeType());
  return isa<BuiltinType, ComplexType>(type) && !type->isNullPtrType();
}

void collectTags(ArrayRef<TemplateArgument> arguments, TagSet &tags) {
  for (const TemplateArgument &argument : arguments) {
    if (argument.getKind() == TemplateArgument::Type)
      tornado::collectTags(argument.getAsType(), tags);
    if (argument.getKind() == TemplateArgument::Pack)
      collectTags(argument.pack_elements(), tags);
  }
}

} // namespace

void collectTags(QualType type, TagSet &tags) {
  while (type->isPointerType() || type->isReferenceType() || type->isArrayType())
    type = type->isArrayType() ? type->getAsArrayTypeUnsafe()->getElementType()
                               : type->getPointeeType();
  const TagDecl *tag = type->getAsTagDecl();
  if (!tag || !tags.insert(tag))
    return;
  if (const auto *instantiation = dyn_cast<ClassTemplateSpecializationDecl>(tag))
    collectTags(instantiation->getTemplateArgs().asArray(), tags);
  if (const auto *record = dyn_cast<RecordDecl>(tag))
    for (const FieldDecl *field : record->fields())
      collectTags(field->getType(), tags);
  if (const auto *record = dyn_cast<CXXRecordDecl>(tag); record && record->hasDefinition())
    for (const CXXBaseSpecifier &base : record->bases())
      collectTags(base.getType(), tags);
}

QualType declaredType(const TypeDecl &declaration) {
  return declaration.getASTContext().getTypeDeclType(&declaration);
}

std::string nameOfFunction(const FunctionDecl *function) {
  for (const DeclContext *scope = function; scope; scope = scope->getParent()) {
    const auto *method = dyn_cast<CXXMethodDecl>(scope);
    if (isa<FunctionDecl>(scope) && !(method && method->getParent()->isLambda()))
      return cast<FunctionDecl>(scope)->getNameAsString();
  }
  return "lambda";
}

bool isFromPack(const ValueDecl &variable) {
  const auto *function = dyn_cast<FunctionDecl>(variable.getDeclContext());
  const FunctionDecl *pattern = function ? function->getTemplateInstantiationPattern() : nullptr;
  return isa<ParmVarDecl>(variable) && pattern &&
         llvm::any_of(pattern->parameters(), [&](const ParmVarDecl *parameter) {
           return parameter->isParameterPack() && parameter->getName() == variable.getName();
         });
}

std::string spellType(QualType type, const ASTContext &context) {
  return isNameable(type) ? type.getCanonicalType().getAsString(policyFor(context)) : "";
}

std::string spellDeclaration(const NamedDecl &declaration) {
  const ASTContext &context = declaration.getASTContext();
  if (!isNameable(declaration) || llvm::all_of(declaration.redecls(), [](const Decl *redeclared) {
        return redeclared->isLocalExternDecl();
      }))
    return "";
  std::string name = context.getLangOpts().CPlusPlus ? "::" : "";
  llvm::raw_string_ostream stream(name);
  declaration.getNameForDiagnostic(stream, policyFor(context), /*Qualified=*/true);
  return name;
}

} // namespace tornado
