#ifndef TORNADO_LIB_TRANSFORMS_STACK_H
#define TORNADO_LIB_TRANSFORMS_STACK_H

#include <llvm/IR/IRBuilder.h>

namespace tornado {

/// What the levels of a recursion keep while they wait for their callees. The first levels lie in a
/// work-item's private memory, which is fast, and the others in as much as the launch can spare.
class Stack {
public:
  /// Enough for a balanced tree of any size, and for the standard library's sort.
  static constexpr unsigned nearLevels = 64;
  /// A host's stack of 8 MiB holds about as many frames of a few hundred bytes.
  static constexpr unsigned deepLevels = 1 << 15;

  /// A variable, and the column of the stack in which it is kept.
  struct Kept {
    llvm::AllocaInst *variable;
    unsigned column;
  };
  using Frame = llvm::SmallVector<Kept>;

  explicit Stack(llvm::Function &function) : function(function) {}

  /// Frames share their columns, and their first variables always do.
  Frame layOut(llvm::ArrayRef<llvm::AllocaInst *> variables);
  /// Comes between all calls of `layOut` and any of the others.
  void allocate(bool isDeep);

  unsigned levels() const { return nearLevels + (isDeep ? deepLevels : 0); }
  /// These leave the builder in a later block.
  void save(llvm::IRBuilder<> &builder, llvm::Value *level, llvm::ArrayRef<Kept> frame) const;
  void restore(llvm::IRBuilder<> &builder, llvm::Value *level, llvm::ArrayRef<Kept> frame) const;

private:
  struct Column {
    llvm::Type *type;
    std::string name;
    llvm::AllocaInst *near = nullptr, *deep = nullptr;
    /// Its place in an element of `deep`.
    unsigned place = 0;
  };

  void forEachPlace(llvm::IRBuilder<> &builder, llvm::Value *level, llvm::ArrayRef<Kept> frame,
                    llvm::function_ref<void(llvm::AllocaInst &, llvm::Value *)> move) const;

  llvm::Function &function;
  std::vector<Column> columns;
  /// The columns that any number can use, and those that one variable has to itself.
  llvm::SmallVector<unsigned> words;
  llvm::DenseMap<llvm::AllocaInst *, unsigned> ownColumns;
  bool isDeep = false;
};

} // namespace tornado

#endif
