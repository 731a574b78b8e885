// Clang makes the kernels and the guards, and the host compiler says what the program means. This
// finds what has to hold for the two to agree: some now, and the rest when the program runs.
#ifndef TORNADO_LIB_FRONTEND_AGREEMENT_H
#define TORNADO_LIB_FRONTEND_AGREEMENT_H

#include "Captures.h"
#include "Closures.h"
#include "Divergence.h"
#include "EvaluationOrder.h"

namespace tornado {

using SymbolSet = llvm::DenseSet<const llvm::GlobalValue *>;

/// The generator must have finished.
class Agreement {
public:
  Agreement(const clang::ASTContext &context, const Source &source, const Findings &findings,
            clang::CodeGenerator &generator, Unit &unit);

  /// Throws Refusal unless both compilers mean the same by the outlined code, where the assumptions
  /// hold that this adds. Returns the functions, variables and types that the code reaches. The
  /// bodies of `unfollowed` do not count.
  std::vector<const clang::NamedDecl *> check(const llvm::Function *outlined,
                                              const MarkedLoop &code,
                                              const std::vector<CapturedValue> &values,
                                              AssumptionSet &assumptions,
                                              const SymbolSet &unfollowed = SymbolSet());

  /// The same for a definition that another file's kernel may come to use.
  bool holdsFor(const clang::NamedDecl &definition, const llvm::GlobalObject &object,
                AssumptionSet &assumptions);

private:
  /// What a function's own code exposes, and what it assumes.
  struct Examined {
    TagSet tags;
    AssumptionSet assumptions;
    std::set<std::string> undecidedOrders, hiddenAccesses;
  };

  /// Checks that code, adds its assumptions, and returns the types.
  const TagSet &examine(const clang::FunctionDecl &function, AssumptionSet &assumptions);
  void examine(clang::Stmt *code, TagSet &tags) const;
  void assumeOrder(EvaluationOrder::Conflicts conflicts, AssumptionSet &assumptions,
                   std::set<std::string> &undecided);
  void leaveToLinkStep(const llvm::GlobalObject &function, const char *attribute,
                       const std::set<std::string> &lines);
  void assumeLayouts(const TagSet &tags, AssumptionSet &assumptions);
  void assumeDefinition(const llvm::GlobalValue &symbol, AssumptionSet &assumptions);
  unsigned add(Assumption assumption);

  const clang::ASTContext &context;
  const Source &source;
  clang::CodeGenerator &generator;
  Unit &unit;
  DivergenceCheck divergence;
  EvaluationOrder order;
  ClosureLayouts closures;
  std::map<const clang::FunctionDecl *, Examined> examined;
  std::optional<unsigned> settledOrder;
  /// By type or by symbol.
  llvm::DenseMap<const void *, std::optional<unsigned>> assumed;
};

} // namespace tornado

#endif
