// Statements for loads, stores and atomic updates, with the checks that the runtime can switch on.
#ifndef TORNADO_LIB_CODEGEN_ACCESS_H
#define TORNADO_LIB_CODEGEN_ACCESS_H

#include "Expression.h"
#include "tornado/Analysis/Address.h"

namespace tornado {

/// The code for one access.
struct AccessText {
  /// Statements that must come first.
  std::vector<std::string> statements;
  /// What a load or an atomic instruction gives.
  Expression value;
  /// The element, as an lvalue.
  std::string place;
};

/// The statement that gives up if `test` holds, and iterations share the array's elements.
std::string failIfShared(Program &program, Index array, const std::string &test);

/// Whether it is aligned, at a multiple of its own size from its root.
bool isToWholeElement(const MemoryAccess &access);

bool isSumOfReals(const bundle::Access &described, const llvm::Type *type);

class AccessPrinter {
public:
  /// `rootName` names local arrays, arguments, and the `row_t` of a pointer to a row.
  AccessPrinter(Program &program, ExpressionPrinter &expressions,
                std::function<std::string(const llvm::Value *)> rootName)
      : program(program), kernel(program.code.kernel), expressions(expressions),
        rootName(std::move(rootName)) {}

  /// For the accesses that a block is going to print: lets the first to a record test the bounds
  /// for all to its other fields. A branch for each would keep their loads from being under way
  /// together.
  void shareChecks(llvm::ArrayRef<MemoryAccess> ofBlock);
  AccessText print(const MemoryAccess &access);

  /// Whether the text mentions the subscripts and the stored value only once.
  bool isSimple(const MemoryAccess &access) const;

private:
  struct Target {
    Address address;
    /// A pointer to the root, with its address space and, if it has one, its element type.
    std::string base, space;
    /// For a copy of scratch: the factor of its subscripts.
    std::string distance;
    llvm::Type *element = nullptr;
    /// Null for the kernel's own memory.
    const bundle::Access *access = nullptr;
    const bundle::Array *array = nullptr;
    /// Of the root: its place in its buffer, and its bounds.
    std::function<std::string(bundle::Parameter::Kind)> field;
  };

  Target targetOf(const MemoryAccess &access);
  /// The number of the strip that one of the kernel's accesses may go through.
  std::optional<Index> stripOf(std::optional<Index> access) const;
  /// A plain load, or a plain store without its semicolon.
  std::string move(const MemoryAccess &access, const std::string &place);
  Expression byteOffset(const Address &address);
  std::optional<std::string> subscript(const Address &address, std::int64_t size,
                                       bool isHostMemory);
  std::string scratchCopy(const Target &target);
  std::string lvalue(const MemoryAccess &access, const Target &target);
  bool isChecked(const MemoryAccess &access) const;
  /// Whether any of the accesses leaves its bounds. They differ only by constants.
  std::string testOfBounds(llvm::ArrayRef<MemoryAccess> group, const Target &target);
  std::string claimMark(const MemoryAccess &access, const bundle::Access &described);
  std::string store(const MemoryAccess &access, const Target &target, const std::string &place);
  std::string sharedUpdate(const MemoryAccess &access, const Target &target,
                           const std::string &place, const std::string &value);
  Expression atomic(const MemoryAccess &access, const std::string &place);
  std::string tracedUse(const MemoryAccess &access, const Target &target);
  std::optional<std::string> trace(const MemoryAccess &access, const Target &target);
  std::optional<std::string> traceOwn(const MemoryAccess &access, const Address &address);

  Program &program;
  const bundle::Kernel &kernel;
  ExpressionPrinter &expressions;
  std::function<std::string(const llvm::Value *)> rootName;
  /// Those whose bounds an access tests, where that is not just itself.
  llvm::DenseMap<const llvm::Instruction *, std::vector<MemoryAccess>> sharedChecks;
};

/// What a subscript's text is made from.
llvm::Value *withoutExtension(llvm::Value *index);

/// The macro by which the runtime turns a feature on for one array, as in `CHECK_0`.
inline std::string switchFor(const char *feature, Index array) {
  return feature + ('_' + std::to_string(array));
}

} // namespace tornado

#endif
