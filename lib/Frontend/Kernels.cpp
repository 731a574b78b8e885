#include "Kernels.h"

#include "PragmaMaker.h"
#include "Search.h"
#include "tornado/Support/Text.h"

#include <clang/AST/ASTLambda.h>

using namespace clang;

namespace tornado {
namespace {

/// The opening brace of the definition that follows. A template may have no instance to ask.
const Token *findBody(ArrayRef<Token> following) {
  int depth = 0;
  bool hasParameters = false;
  for (const Token &token : following) {
    depth += token.is(tok::l_paren) - token.is(tok::r_paren);
    hasParameters |= token.is(tok::r_paren);
    if (depth <= 0 && token.isOneOf(tok::l_brace, tok::r_brace, tok::semi))
      return token.is(tok::l_brace) && hasParameters ? &token : nullptr;
  }
  return nullptr;
}

std::string objectionTo(const ParmVarDecl &parameter) {
  const ASTContext &context = parameter.getASTContext();
  QualType type = parameter.getType();
  std::string subject = "a kernel's parameter " + quote(parameter.getName());
  if (!parameter.getIdentifier())
    return context.getLangOpts().CPlusPlus ? "" : "a kernel's parameters need names";
  if (parameter.getStorageClass() == SC_Register)
    return subject + " cannot be 'register'";
  if (!type->isReferenceType() && !type.isTriviallyCopyableType(context))
    return subject + " is copied for each work-item, which its type does not allow as bytes; pass "
                     "it by reference";
  return "";
}

/// Reports errors.
bool canBeKernel(const FunctionDecl &function) {
  auto object = [&](const Decl &at, const std::string &objection) {
    reportError(function.getASTContext().getDiagnostics(), at.getLocation(), objection);
    return false;
  };
  if (!function.getReturnType()->isVoidType() ||
      isa<CXXConstructorDecl, CXXDestructorDecl>(function))
    return object(function, "a kernel must return 'void'");
  if (function.isVariadic())
    return object(function, "a kernel cannot take '...'");
  if (function.isConstexpr() && !isLambdaCallOperator(&function))
    return object(function, "a kernel cannot be 'constexpr'");
  if (!isa<CompoundStmt>(function.getBody()))
    return object(function, "a kernel's body must be a plain block");
  for (const ParmVarDecl *parameter : function.parameters())
    if (std::string objection = objectionTo(*parameter); !objection.empty())
      return object(*parameter, objection);
  return true;
}

std::string passedType(const ParmVarDecl &parameter) {
  QualType type = parameter.getType().getUnqualifiedType();
  if (type->isPointerType())
    return "void *";
  if (const auto *enumeration = type->getAs<EnumType>())
    type = enumeration->getDecl()->getIntegerType();
  return (type->isArithmeticType() ? type.getCanonicalType() : type)
      .getAsString(PrintingPolicy(LangOptions()));
}

} // namespace

void markKernels(ASTContext &context, Source &source) {
  std::optional<Findings> findings;
  std::set<const Token *> bodies;
  for (auto [number, pragma] : llvm::enumerate(source.log.pragmas)) {
    if (pragma.kind != Pragma::Kind::Kernel)
      continue;
    const Token *brace = findBody(ArrayRef(source.seen).drop_front(pragma.position));
    if (!brace || !bodies.insert(brace).second) {
      reportError(context.getDiagnostics(), pragma.keyword,
                  brace ? "this function is already a kernel"
                        : "'#pragma tornado kernel' must be followed by a function's definition");
      continue;
    }
    pragma.kind = Pragma::Kind::Parallel;
    pragma.origin = bundle::Origin::Kernel;
    pragma.token = source.tokenAt(brace->getLocation());
    if (!findings)
      findings = searchUnit(context, source);
    for (FunctionDecl *function : llvm::make_first_range(findings->functions)) {
      Stmt *body = function->getBody();
      auto *attempt = dyn_cast_or_null<CXXTryStmt>(body);
      if (!body || (attempt ? attempt->getTryBlock() : body)->getBeginLoc() != brace->getLocation())
        continue;
      if (!canBeKernel(*function))
        break;
      Stmt *marked = PragmaMaker(pragma.keyword, context).numbered(siteMarker, number, body);
      function->setBody(
          CompoundStmt::Create(context, marked, {}, body->getBeginLoc(), body->getEndLoc()));
    }
  }
}

KernelSignature signatureOf(const FunctionDecl &kernel) {
  const FunctionDecl *pattern = kernel.getTemplateInstantiationPattern();
  bool isC = !kernel.getASTContext().getLangOpts().CPlusPlus;
  KernelSignature signature{kernel.getNameAsString(), {}};
  for (const ParmVarDecl *parameter : (pattern ? pattern : &kernel)->parameters())
    if (parameter->getIdentifier())
      signature.parameters.push_back({parameter->getNameAsString(),
                                      isC ? passedType(*parameter) : "",
                                      parameter->isParameterPack()});
  return signature;
}

} // namespace tornado
