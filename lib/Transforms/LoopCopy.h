#ifndef TORNADO_LIB_TRANSFORMS_LOOPCOPY_H
#define TORNADO_LIB_TRANSFORMS_LOOPCOPY_H

#include "Passes.h"

#include <llvm/Transforms/Utils/ValueMapper.h>

namespace tornado {

/// A copy of a lowered loop, from which one variant is made. Loops are those of the original.
class LoopCopy {
public:
  explicit LoopCopy(const LoopCode &code);
  ~LoopCopy();
  LoopCopy(const LoopCopy &) = delete;
  LoopCopy &operator=(const LoopCopy &) = delete;

  /// Makes a counted loop run only the iteration that the counter of this level gives.
  void open(const llvm::Loop &loop, unsigned level);
  void openNest(unsigned depth);

  /// Keeps an array whose accesses all have one address in a value, which is loaded first and
  /// stored last. False if that address cannot be computed at the start.
  bool promote(Index array);

  template <class T> T *of(T *original) {
    llvm::Value *copy = copies.lookup(original);
    return copy ? llvm::cast<T>(copy) : original;
  }
  /// Without this, the copy is erased.
  llvm::Function *release();

  const LoopCode &code;
  llvm::DominatorTree dominators;
  llvm::LoopInfo loops;

private:
  llvm::ValueToValueMapTy copies;

public:
  llvm::Function *function;
};

/// Computes a value anew at the builder's place, from its operands or what `known` has for them.
/// Null if that needs a phi, or a load although `mayLoad` is false.
llvm::Value *recompute(llvm::Value *value, llvm::IRBuilder<> &builder,
                       llvm::DenseMap<llvm::Value *, llvm::Value *> &known, bool mayLoad);

/// The function's loads and stores of each array that it writes.
std::map<Index, std::vector<llvm::Instruction *>>
accessesOfWrittenArrays(const bundle::Kernel &kernel, llvm::Function &function);

/// What a loop may do with the rows of a table.
enum class RowAccess { None, Reading, Writing };

/// Whether no iteration can give up, update atomically, or use memory of its own.
bool isPlainLoop(const LoopCode &code, RowAccess allowed = RowAccess::None);

} // namespace tornado

#endif
