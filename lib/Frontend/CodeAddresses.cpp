#include "CodeAddresses.h"

using namespace clang;

namespace tornado {

bool hasReliableSymbol(const llvm::Function &code, const FunctionDecl &function) {
  // Clang makes these only on their first mention, and not at all if that is the glue's.
  if (isa<CXXDestructorDecl>(function) || function.isImplicit() || function.isDefaulted())
    return false;
  StringRef name = code.getName();
  return llvm::all_of(name, [](char byte) { return llvm::isAlnum(byte) || byte == '_'; }) &&
         !(name.starts_with("_Z") && name.contains("Ul")) && !code.isDeclarationForLinker() &&
         !code.isInterposable() &&
         code.getFnAttribute(attribute::guarded).getValueAsString() != attribute::ownCopy;
}

static bool hasTypeOfHandler(const FunctionDecl &function) {
  return !isa<CXXMethodDecl>(function) && function.getReturnType()->isVoidType() &&
         (function.getNumParams() == 1 || function.getNumParams() == 3) &&
         function.getParamDecl(0)->getType()->isSpecificBuiltinType(BuiltinType::Int);
}

static bool agrees(const llvm::Function &code, FunctionDecl &function, Agreement &agreement) {
  AssumptionSet assumptions;
  try {
    agreement.check(&code, {0, {}, &function, nullptr, {}}, {}, assumptions);
  } catch (const Refusal &) {
    return false;
  }
  return agreement.holdsFor(function, code, assumptions);
}

void listCodeAddresses(CodeGenerator &generator, Agreement &agreement, bool wholeProgram,
                       Unit &unit) {
  for (llvm::Function &code : *generator.GetModule()) {
    const auto *declared =
        dyn_cast_or_null<FunctionDecl>(generator.GetDeclForMangledName(code.getName()));
    auto *function = declared ? const_cast<FunctionDecl *>(declared->getDefinition()) : nullptr;
    // Another file may take the address of an external function.
    bool isTaken = code.hasAddressTaken();
    if (!function || !hasReliableSymbol(code, *function) ||
        !(isTaken || (wholeProgram && code.hasExternalLinkage())))
      continue;
    std::string name = code.getName().str();
    if (hasTypeOfHandler(*function) && !code.hasFnAttribute(attribute::guarded) &&
        agrees(code, *function, agreement))
      unit.possibleHandlers[name] = &code;

    const LangOptions &language = function->getASTContext().getLangOpts();
    bool mayBeReplaced = language.PICLevel && !language.PIE && !code.isDSOLocal();
    if (isTaken && (wholeProgram ? !unit.divergentFunctions.contains(name)
                                 : code.hasFnAttribute(attribute::guarded) && !mayBeReplaced)) {
      code.addFnAttr(attribute::callTarget);
      unit.globals[name] = {.expression = name, .isFunction = true};
    }
  }
}

} // namespace tornado
