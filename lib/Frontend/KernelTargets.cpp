#include "KernelTargets.h"

#include "CodeAddresses.h"
#include "Types.h"
#include "tornado/Analysis/Analyses.h"
#include "tornado/Frontend/Frontend.h"
#include "tornado/Support/OutputFunctions.h"

#include <llvm/Support/Regex.h>

using namespace clang;

namespace tornado {
namespace {

/// Whether what it means could depend on the threads of OpenMP.
bool hasDirectives(const NamedDecl *used, const Source &source) {
  const Stmt *body = isa<FunctionDecl>(used) ? used->getBody() : nullptr;
  return (body && !source.directivesIn(body->getSourceRange()).empty()) ||
         llvm::any_of(source.log.directives, [&](const Directive &directive) {
           return directive.listing(*used, {"threadprivate"});
         });
}

/// The class by which the GNU library's `std::function` calls a lambda, if this is its function.
const ClassTemplateSpecializationDecl *handlerOfLambda(const FunctionDecl &function) {
  const auto *handler = dyn_cast<ClassTemplateSpecializationDecl>(function.getParent());
  if (!handler || !handler->isInStdNamespace() || handler->getName() != "_Function_handler" ||
      function.getNameAsString() != "_M_invoke")
    return nullptr;
  const CXXRecordDecl *called = handler->getTemplateArgs()[1].getAsType()->getAsCXXRecordDecl();
  return called && called->isLambda() ? handler : nullptr;
}

/// A method that is called through a second or a virtual base has a thunk, which adjusts `this`.
std::string symbolBehindThunk(StringRef symbol) {
  static const llvm::Regex thunk("^_ZT(hn?[0-9]+|vn?[0-9]+_n?[0-9]+)_");
  return thunk.sub("_Z", symbol);
}

} // namespace

bool KernelTargets::agrees(llvm::Function &code, FunctionDecl &function, QualType closure,
                           AssumptionSet &assumptions) {
  AssumptionSet needed;
  try {
    std::vector<const NamedDecl *> uses = agreement.check(
        &code, {0, {}, &function, nullptr, {}}, {{.capture = {}, .type = closure}}, needed);
    uses.push_back(&function);
    if (llvm::any_of(uses, [&](const NamedDecl *used) { return hasDirectives(used, source); }) ||
        !agreement.holdsFor(function, code, needed))
      return false;
  } catch (const Refusal &) {
    return false;
  }
  assumptions.merge(needed);
  return true;
}

std::optional<Global> KernelTargets::noteInvoker(const ClassTemplateSpecializationDecl &handler) {
  const TemplateArgumentList &arguments = handler.getTemplateArgs();
  LocalType lambda = findings.localTypes.lookup(arguments[1].getAsType()->getAsCXXRecordDecl());
  std::string signature = spellType(arguments[0].getAsType(), handler.getASTContext());
  std::optional<TokenRange> tokens =
      lambda.function ? source.tokensOf(lambda.definition->getSourceRange()) : std::nullopt;
  // In a template, one text would stand for several lambdas.
  if (!tokens || signature.empty() || lambda.mayBeConstantEvaluated ||
      lambda.function->isTemplateInstantiation() ||
      !source.stream.tokens[tokens->first].inHostOutput ||
      !source.stream.tokens[tokens->last].inHostOutput)
    return std::nullopt;
  std::string number = std::to_string(unit.edits.size());
  unit.edits.push_back(
      {tokens->first, Edit::Position::Before,
       "tornado_note_invoker<" + number + ", ::std::_Function_handler, " + signature + " >("});
  unit.edits.push_back({tokens->last, Edit::Position::After, ")"});
  return Global{"*tornado_invoker<" + number + ">::tornado_address", /*hasSize=*/false};
}

bool KernelTargets::take(llvm::Function &code, AssumptionSet &assumptions) {
  // A program that may set `signgam` is refused `lgamma`, and must not lose its kernel for that.
  if (std::string math = mathFunctionOf(code); !math.empty() && math != "lgamma") {
    unit.globals[code.getName().str()] = {.expression = code.getName().str(), .isFunction = true};
    code.addFnAttr(attribute::kernelTarget);
    return true;
  }
  const auto *declared = dyn_cast_or_null<FunctionDecl>(
      generator.GetDeclForMangledName(symbolBehindThunk(code.getName())));
  auto *function = declared ? const_cast<FunctionDecl *>(declared->getDefinition()) : nullptr;
  const ClassTemplateSpecializationDecl *handler = function ? handlerOfLambda(*function) : nullptr;
  if (!function || !(handler || hasReliableSymbol(code, *function)) ||
      !agrees(code, *function, handler ? handler->getTemplateArgs()[1].getAsType() : QualType(),
              assumptions))
    return false;
  if (std::string name = code.getName().str(); !unit.globals.contains(name)) {
    std::optional<Global> address =
        handler ? noteInvoker(*handler) : Global{.expression = name, .isFunction = true};
    if (!address)
      return false;
    unit.globals[name] = *address;
  }
  // In a whole program, the kernel waits for the link step, which knows more of them.
  code.addFnAttr(wholeProgram ? attribute::callTarget : attribute::kernelTarget);
  return true;
}

void KernelTargets::mark(llvm::Function &outlined, AssumptionSet &assumptions) {
  llvm::SetVector<llvm::Function *> reached;
  llvm::SmallPtrSet<const llvm::FunctionType *, 4> calledTypes;
  reached.insert(&outlined);
  for (std::size_t next = 0; next < reached.size(); ++next)
    for (llvm::Instruction &instruction : llvm::instructions(reached[next])) {
      for (llvm::Value *operand : instruction.operand_values())
        if (auto *function = dyn_cast<llvm::Function>(operand->stripPointerCastsAndAliases()))
          reached.insert(function);
      auto *call = dyn_cast<llvm::CallBase>(&instruction);
      if (!call || !call->isIndirectCall() || !calledTypes.insert(call->getFunctionType()).second)
        continue;
      for (llvm::Function &code : *outlined.getParent())
        if (code.getFunctionType() == call->getFunctionType() && code.hasAddressTaken() &&
            take(code, wholeProgram ? unit.exportedAssumptions : assumptions))
          reached.insert(&code);
    }
}

void listCharacterTables(llvm::Module &module, ASTContext &context, Unit &unit) {
  auto usesTable = [](const llvm::Function &code) {
    StringRef name = code.getName();
    return llvm::is_contained(characterTableFinders, name) ||
           ((name.starts_with("is") || name.starts_with("to")) && deviceLibraryDefines(name));
  };
  if (llvm::none_of(module, usesTable))
    return;
  for (std::string finder : characterTableFinders)
    if (!context.getTranslationUnitDecl()->lookup(&context.Idents.get(finder)).empty()) {
      module.getOrInsertGlobal(finder + foundSuffix,
                               llvm::PointerType::get(module.getContext(), 0));
      unit.globals[finder + foundSuffix] = {.expression = "*" + finder + "()"};
    }
}

void listOutputFunctions(const llvm::Module &module, Unit &unit) {
  for (const llvm::Function &code : module)
    if (std::string name = code.getName().str(); canBeLogged(name))
      unit.globals[name] = {.expression = name, .isFunction = true};
}

} // namespace tornado
