// What the functions of one OpenCL program share: names, parameters, tables and helpers.
#ifndef TORNADO_LIB_CODEGEN_PROGRAM_H
#define TORNADO_LIB_CODEGEN_PROGRAM_H

#include "tornado/Analysis/LoopCode.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringSet.h>

namespace tornado {

/// Hands out identifiers that resemble the source's, and that OpenCL C cannot have reserved.
class Names {
public:
  Names();
  std::string take(llvm::StringRef wanted);

private:
  llvm::StringSet<> taken;
  llvm::StringMap<unsigned> nextNumber;
};

/// The part with this name, from the OpenCL C in this folder.
std::string helperText(llvm::StringRef part);

/// The width of the OpenCL type that holds an integer of this many bits.
unsigned containerBits(unsigned bits);

/// The type of a variable. Integers are signed, and pointers are the host's addresses.
std::string typeName(const llvm::Type *type);
/// The type of an object in memory, which may alias any other.
std::string memoryTypeName(const llvm::Type *type);

/// `a op b`, for two variables of this type.
std::string combination(bundle::Operator op, const llvm::Type *type, const std::string &a,
                        const std::string &b);
/// The same for the results of an inner loop, whose NaN and -0 are signalled apart.
std::string combinationInCrew(bundle::Operator op, const llvm::Type *type, const std::string &a,
                              const std::string &b);
/// For the operators that are not idempotent.
std::string identityOf(bundle::Operator op, const llvm::Type *type);

/// Where an atomic operation works.
enum class Space { Global, Local };

class Program {
public:
  explicit Program(LoopCode &code);

  /// An expression that reads a parameter, which is added if it is new.
  std::string parameter(Index node, const llvm::Type *type);
  std::string parameter(bundle::Parameter::Kind kind, Index index);
  /// Defines a macro by which the skeletons read a parameter.
  void expose(bundle::Parameter::Kind kind, llvm::StringRef macro);
  /// The name of a constant table, as an array of `element`.
  std::string table(const llvm::GlobalVariable &global, llvm::Type *element);
  /// The name of a function `T (global T *, T)` that updates atomically, and returns the old value.
  std::string atomicUpdate(bundle::Operator op, llvm::Type *type, Space space = Space::Global);
  /// The same for adding to a group's own memory.
  std::string localAddition(llvm::Type *type);
  /// The name of a function `T (T, local long *room)` that combines the values of a crew.
  std::string share(bundle::Operator op, llvm::Type *type);
  /// The name of one that combines values which they have left in memory.
  std::string gather(bundle::Operator op, llvm::Type *type);
  /// The name of a function `T (global T *, T expected, T wanted)`.
  std::string atomicSwap(llvm::Type *type, Space space);
  /// Declares a part, unless it has been.
  void require(llvm::StringRef part);
  /// Declares this text, unless another has been under the same name.
  void define(llvm::StringRef name, const std::string &text);
  void noteType(const llvm::Type *type) { code.kernel.needsDoubles |= type->isDoubleTy(); }

  /// The declarations for all that has been asked for so far.
  std::string declarations();

  LoopCode &code;
  /// Each function continues with a copy of these.
  Names names;
  std::vector<std::string> arrayNames, stateNames, reductionNames, groupNames, scratchNames;
  /// The type of each array's first access.
  std::vector<llvm::Type *> elementTypes;
  /// Whether the function that is being printed is the one for TORNADO_CHECK, or the one that adds
  /// the huge terms of shared sums and writes nothing else.
  bool isTracing = false, isReplaying = false;
  /// Whether the kernel has the latter.
  bool replaysHugeTerms = false;
  /// Whether the function that is being printed is the phased one.
  bool isPhased = false;

  /// Whether other work-items may wait for one that fails, so that it has to go on.
  bool mustGoOn() const { return code.hasBarriers || isPhased; }

private:
  std::string addParameter(bundle::Parameter parameter, const std::string &type,
                           const std::string &name);

  Names fieldNames;
  std::map<std::tuple<bundle::Parameter::Kind, Index, std::string>, std::string> knownParameters;
  std::string fields;
  std::map<std::pair<const llvm::GlobalVariable *, llvm::Type *>, std::string> tables;
  llvm::StringSet<> defined;
  std::string definitions;
};

} // namespace tornado

#endif
