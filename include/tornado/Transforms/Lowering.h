#ifndef TORNADO_TRANSFORMS_LOWERING_H
#define TORNADO_TRANSFORMS_LOWERING_H

#include "tornado/Analysis/Variants.h"

#include <memory>

namespace tornado {

class Inliner;
class Simplifier;

/// The index by which the runtime asks the glue for a global, or nothing if the glue cannot name
/// it.
using GlobalFinder = std::function<std::optional<Index>(const llvm::GlobalValue &)>;

/// Takes the outlined loops of one module to IR that prints as OpenCL C.
class Lowering {
public:
  /// `supply` may link a definition for a function that has none.
  Lowering(GlobalFinder findGlobal, std::function<void(llvm::StringRef)> supply);
  ~Lowering();

  /// Throws Refusal.
  void lower(LoopCode &code);
  void lowerCombiner(llvm::Function &combiner);

  /// A function that runs one iteration of the first `depth` loops of the nest.
  llvm::Function *makeBody(const LoopCode &code, unsigned depth);
  /// The same for the whole nest and a member of a crew, or null.
  llvm::Function *makeCrewBody(LoopCode &code);
  /// The same for a crew that only looks ahead in inner loops.
  llvm::Function *makeLookaheadBody(LoopCode &code);
  std::optional<TileParts> makeTileParts(LoopCode &code);
  /// One iteration of the marked loop for a member of a crew, with a mapping for each loop, or
  /// null.
  llvm::Function *makePhasedBody(LoopCode &code);
  /// What one iteration of a scan adds to its accumulations. Throws Refusal.
  llvm::Function *makeIncrement(LoopCode &code);

private:
  void lowerWorkItem(LoopCode &code);
  void lowerInlined(LoopCode &code);
  void findUniforms(LoopCode &code);
  void legalise(llvm::Function &function, LoopCode *code);

  GlobalFinder findGlobal;
  std::unique_ptr<Simplifier> simplifier;
  std::unique_ptr<Inliner> inliner;
};

} // namespace tornado

#endif
