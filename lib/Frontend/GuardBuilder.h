// Gives a Unit its guarded functions, and marks the module with what a call of each function means.
#ifndef TORNADO_LIB_FRONTEND_GUARDBUILDER_H
#define TORNADO_LIB_FRONTEND_GUARDBUILDER_H

#include "Agreement.h"
#include "GuardPoints.h"
#include "Identity.h"

namespace tornado {

class GuardBuilder {
public:
  /// Outlines the statements, so it comes before the generator is given the file's declarations.
  GuardBuilder(clang::Sema &sema, const Source &source, const Findings &findings,
               CaptureFinder &captureFinder, clang::CodeGenerator &generator, bool wholeProgram);

  /// Comes after the generator has finished. Returns the function whose frame each `parallel`
  /// pragma uses.
  std::map<unsigned, unsigned> finish(Unit &unit, Identities &identities, Agreement &agreement);

private:
  struct Candidate {
    const Definition *definition;
    GuardPlan plan;
    /// For each guard and each instance.
    std::vector<std::vector<std::vector<CapturedValue>>> captured;
  };

  void outline(const Definition &definition, PlacedGuard &guard,
               std::vector<std::vector<CapturedValue>> &captured);
  GuardedFunction complete(Candidate &candidate, Identities &identities, Agreement &agreement);
  void markGuarded(const Definition &definition, GuardedFunction &function);
  void markOthers();
  void giveUp(const Definition &definition, const std::string &reason);
  std::string symbolFor(const llvm::Function &function, bool callerUnwinds) const;

  clang::ASTContext &context;
  const Source &source;
  CaptureFinder &captureFinder;
  clang::CodeGenerator &generator;
  Reach reach;
  std::vector<Candidate> candidates;
  /// The module's functions for each definition. A constructor has several.
  llvm::DenseMap<const clang::Decl *, llvm::SmallVector<llvm::Function *, 1>> emitted;
  /// Those of the candidates, which are never inlined into a statement before the link.
  SymbolSet guardedCode;
  std::vector<std::pair<Place, std::string>> idleSchedules, unguardedFunctions;
  unsigned statementCount = 0;
};

} // namespace tornado

#endif
