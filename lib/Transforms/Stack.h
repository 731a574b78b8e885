#ifndef TORNADO_LIB_TRANSFORMS_STACK_H
#define TORNADO_LIB_TRANSFORMS_STACK_H

#include <llvm/IR/IRBuilder.h>

namespace tornado {

/// What the levels of a recursion keep while they wait for their callees. The latest levels lie in
/// a ring in a work-item's private memory, which is fast, and the earlier ones in as much as the
/// launch can spare.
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
    bool operator==(const Kept &) const = default;
  };
  using Frame = llvm::SmallVector<Kept>;

  explicit Stack(llvm::Function &function) : function(function) {}

  /// Frames share their columns, and their first variables always do.
  Frame layOut(llvm::ArrayRef<llvm::AllocaInst *> variables);
  /// Comes between all calls of `layOut` and any of the others.
  void allocate(bool isDeep);

  void save(llvm::IRBuilder<> &builder, llvm::Value *level, llvm::ArrayRef<Kept> frame) const;
  void restore(llvm::IRBuilder<> &builder, llvm::Value *level, llvm::ArrayRef<Kept> frame) const;
  /// A level beyond the near ones takes the place of an earlier one in the ring while it lasts.
  void spill(llvm::IRBuilder<> &builder, llvm::Value *level) const;
  void refill(llvm::IRBuilder<> &builder, llvm::Value *level) const;

private:
  struct Column {
    llvm::Type *type;
    std::string name;
    llvm::AllocaInst *near = nullptr, *deep = nullptr;
    /// Its place in an element of `deep`.
    unsigned place = 0;
  };

  static llvm::Value *nearPlace(llvm::IRBuilder<> &builder, llvm::Value *level,
                                const Column &column);
  static llvm::Value *deepPlace(llvm::IRBuilder<> &builder, llvm::Value *level,
                                const Column &column);

  llvm::Function &function;
  std::vector<Column> columns;
  /// The columns that any number can use, and those that one variable has to itself.
  llvm::SmallVector<unsigned> words;
  llvm::DenseMap<llvm::AllocaInst *, unsigned> ownColumns;
};

} // namespace tornado

#endif
