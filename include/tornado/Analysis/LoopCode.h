// One marked loop on its way from outlined IR to a kernel. Each pass adds what it finds.
#ifndef TORNADO_ANALYSIS_LOOPCODE_H
#define TORNADO_ANALYSIS_LOOPCODE_H

#include "tornado/Analysis/Expressions.h"
#include "tornado/Bundle/CheckData.h"
#include "tornado/Support/Outlined.h"
#include "tornado/Support/Refusal.h"

#include <llvm/IR/Function.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/ValueHandle.h>

namespace tornado {

struct Section {
  SectionKind kind;
  Index base, begin, bytes;
};

/// A scalar in host memory that the loop writes at a fixed address. The kernel keeps it in a value.
struct Cell {
  std::string name;
  Index address = bundle::none;
  unsigned size = 0;
  bool isUnusedAfter = false;
};

/// Something that a work-item carries from one iteration to the next, to be combined at the end.
struct StateField {
  enum class Kind {
    Reduction, ///< By `op`.
    All,       ///< An integer under `&&`.
    Any,       ///< An integer under `||`.
    Stamp,     ///< When its followers were last written, or 0.
    Follower,  ///< A last value, or what goes with a key.
    Key,       ///< A minimum or maximum, by `op`, that has followers.
  };
  Kind kind = Kind::Reduction;
  bundle::Operator op = bundle::Operator::Add;
  llvm::Type *type = nullptr;
  std::string name;
  Index initial = bundle::none;
  /// The stamp's field, for a follower or a key.
  unsigned stamp = 0;
  /// For a key: whether the first of equal values wins.
  bool isStrict = false;

  /// What a field tells of another, whose result could depend on the order of the iterations.
  enum class Role {
    None,
    LastNaN,   ///< A stamp of when a key last took a NaN, and so forgot all earlier values.
    ScaledSum, ///< The sum with its terms scaled down so far that it cannot overflow.
    Growth,    ///< The product of a product's factors above 1 in size.
    Decay,     ///< The same for those below 1. It follows the growth.
  };
  Role role = Role::None;
  unsigned subject = 0;
  /// For a sum that has no scaled one beside it: unless it is finite, a second pass scales it down.
  bool isRescaled = false;
  /// For a reduction: whether iterations use its running value.
  bool isScanned = false;

  /// Whether it ends the same if an iteration updates it twice.
  bool bearsRepetition() const;
};

/// A loop that runs while `start + step * iteration` passes a test against `bound`.
struct CountedLoop {
  llvm::WeakTrackingVH start, bound, step;
  bundle::LoopTest test;
  /// Whether that test is the only way out, and precedes all accesses.
  bool isExact = false;
  /// Whether it would be exact if the memory from which each test loads its bound did not change.
  bool reloadsBound = false;
  /// Whether a defined program cannot have its counter wrap round before the loop ends.
  bool cannotWrap = false;
};

/// The power of two by which a scaled sum of this type is scaled down.
inline int sumScaleBits(const llvm::Type *type) { return type->isFloatTy() ? 32 : 64; }

struct LoopFacts {
  std::optional<CountedLoop> counted;
  /// Set once the loop has been rewritten to count from 0 to `trips`.
  llvm::PHINode *counter = nullptr;
  llvm::Value *trips = nullptr;
  /// The source's own test, which still says something of the values in the body.
  llvm::Value *formerTest = nullptr;
  Index region = bundle::none;
  /// For messages, if its first value and its step are uniform.
  bundle::CheckData::Counter sourceCounter;
  /// The step of each other phi that grows evenly.
  llvm::DenseMap<const llvm::PHINode *, llvm::WeakTrackingVH> steps;
};

/// A `TORNADO_LOCAL` variable.
struct GroupVariable {
  std::string name;
  std::uint64_t size = 0, alignment = 1;
};

struct LoopCode {
  LoopCode(llvm::Function &function, Outlined outlined)
      : function(function), outlined(std::move(outlined)) {}

  llvm::Function &function;
  Outlined outlined;

  Expressions nodes;
  /// The source's names for uniform nodes, and the sizes of the variables that some point to.
  std::map<Index, std::string> names;
  std::map<Index, std::uint64_t> variableSizes;
  std::vector<Section> sections;
  std::vector<Cell> cells;
  /// The memory that the kernel has a copy of, by base and offset, and whether as a cell.
  std::map<std::pair<Index, std::int64_t>, bool> copiedBytes;

  /// By header.
  llvm::DenseMap<const llvm::BasicBlock *, LoopFacts> loops;
  /// The headers of the loops that can be dimensions.
  std::vector<llvm::BasicBlock *> nest;
  std::vector<StateField> state;
  /// The field behind each of the kernel's results that the device computes.
  std::vector<unsigned> resultFields;
  /// For each named reduction, its first value in pieces of equal size.
  std::vector<std::vector<Index>> namedInitials;
  bool checksScratchScalars = false;
  /// Whether its atomic operations would order its other accesses, and whether volatile variables
  /// keep the compilers from joining operations on reals.
  bool ordersAccesses = false, roundsEachStep = false;
  /// Of an explicit kernel.
  std::vector<GroupVariable> groupVariables;
  bool hasBarriers = false;

  bundle::Kernel kernel;
  bundle::CheckData checkData;

  std::string nameOf(Index node) const;
  /// Whether the node is the address of a relayed object.
  bool isRelayed(Index node) const;
  /// The node of a value that is the same in all iterations.
  std::optional<Index> uniformNode(llvm::Value *value);
  /// The `Uniform` call for a node, at the top of the function.
  llvm::Value *uniformValue(Index node, llvm::Type *type);
};

/// The user's line that an instruction comes from, also through system headers.
Place placeOf(const llvm::Instruction *instruction);
/// `file:line`, without the file's folder.
std::string briefly(const Place &place);

/// Numbers that instructions carry into the function's clones.
enum class Tag {
  Access,    ///< The bundle's access that it performs. An accumulation's load and store share one.
  Local,     ///< Its place among the phased variant's accesses to local variables.
  Row,       ///< The array of rows that this pointer leads to.
  Counter,   ///< It counts a loop's iterations, so it can be narrow if the launch allows.
  Remainder, ///< It counts the few steps that are left over, which are not worth unrolling.
  TreeLoop,  ///< The loop of the phased variant whose header it ends.
  EarlyRead, ///< The check data's early read for which it fails.
  Deferred,  ///< A store that a launch may leave out.
  Elastic,   ///< A local array of which a launch may provide only the first part.
};
void setTag(llvm::Instruction *instruction, Tag tag, Index value);
std::optional<Index> tagOf(const llvm::Value *value, Tag tag);

} // namespace tornado

#endif
