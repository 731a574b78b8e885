// What differs between the versions of LLVM in lib/FindLlvm.cmake. lib/Frontend/ClangVersions.h has
// the same for Clang, and no other file asks for a version.
#ifndef TORNADO_ANALYSIS_LLVMVERSIONS_H
#define TORNADO_ANALYSIS_LLVMVERSIONS_H

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Error.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Support/KnownFPClass.h>
#endif

namespace tornado {

#if LLVM_VERSION_MAJOR >= 22

/// What GEPOperator::collectOffset fills.
using OffsetTerms = llvm::SmallMapVector<llvm::Value *, llvm::APInt, 4>;

inline llvm::SCEVExpander makeExpander(llvm::ScalarEvolution &evolution, const char *name) {
  return llvm::SCEVExpander(evolution, name);
}

/// Returns the place for the loop's body, and its counter.
inline auto insertCountedLoop(llvm::Value *count, llvm::Instruction &before) {
  return llvm::SplitBlockAndInsertSimpleForLoop(count, before.getIterator());
}

/// The pass that splits vectors, with their loads and stores.
inline std::string scalarizerPass() { return "scalarizer<load-store>"; }

#else

using OffsetTerms = llvm::MapVector<llvm::Value *, llvm::APInt>;

inline llvm::SCEVExpander makeExpander(llvm::ScalarEvolution &evolution, const char *name) {
  return llvm::SCEVExpander(evolution, evolution.getDataLayout(), name);
}

inline auto insertCountedLoop(llvm::Value *count, llvm::Instruction &before) {
  return llvm::SplitBlockAndInsertSimpleForLoop(count, &before);
}

inline std::string scalarizerPass() {
  if (llvm::cl::Option *option = llvm::cl::getRegisteredOptions().lookup("scalarize-load-store");
      option && !option->getNumOccurrences())
    option->addOccurrence(0, option->ArgStr, "true");
  return "scalarizer";
}

#endif

/// The copy may be given another type.
inline llvm::Instruction *cloneWithoutFlags(const llvm::Instruction &instruction) {
  llvm::Instruction *copy = instruction.clone();
  copy->dropPoisonGeneratingFlags();
  if (llvm::isa<llvm::FPMathOperator>(copy))
    copy->copyFastMathFlags(llvm::FastMathFlags());
  return copy;
}

/// A cache that cannot be pruned still works.
inline void pruneCacheFolder(llvm::StringRef folder) {
#if LLVM_VERSION_MAJOR >= 23
  llvm::consumeError(llvm::pruneCache(folder, {}).takeError());
#else
  llvm::pruneCache(folder, {});
#endif
}

} // namespace tornado

#endif
