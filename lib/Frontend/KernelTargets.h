// The functions that a kernel knows by their addresses: those that its calls through pointers may
// reach, and those that print for it.
#ifndef TORNADO_LIB_FRONTEND_KERNELTARGETS_H
#define TORNADO_LIB_FRONTEND_KERNELTARGETS_H

#include "Agreement.h"

namespace tornado {

class KernelTargets {
public:
  KernelTargets(clang::CodeGenerator &generator, Agreement &agreement, const Source &source,
                const Findings &findings, bool wholeProgram, Unit &unit)
      : generator(generator), agreement(agreement), source(source), findings(findings),
        wholeProgram(wholeProgram), unit(unit) {}

  /// Marks those of this file that the outlined loop may come to call, and adds what they assume.
  void mark(llvm::Function &outlined, AssumptionSet &assumptions);

private:
  bool take(llvm::Function &code, AssumptionSet &assumptions);
  bool agrees(llvm::Function &code, clang::FunctionDecl &function, clang::QualType closure,
              AssumptionSet &assumptions);
  /// Has the lambda tell the glue where `std::function` calls it. Returns how the glue names that.
  std::optional<Global> noteInvoker(const clang::ClassTemplateSpecializationDecl &handler);

  clang::CodeGenerator &generator;
  Agreement &agreement;
  const Source &source;
  const Findings &findings;
  bool wholeProgram;
  Unit &unit;
};

void listOutputFunctions(const llvm::Module &module, Unit &unit);
void listCharacterTables(llvm::Module &module, clang::ASTContext &context, Unit &unit);

} // namespace tornado

#endif
