// Prints a loop's variants. Each is the loop's own functions, and then a skeleton: the kernel from
// Skeletons/ that gives each work-item its iterations. A skeleton is the same text for all loops.
#ifndef TORNADO_LIB_CODEGEN_SKELETON_H
#define TORNADO_LIB_CODEGEN_SKELETON_H

#include "Program.h"
#include "tornado/Analysis/Variants.h"

namespace tornado {

using VariantKind = bundle::Variant::Kind;

/// Its source is in pieces, so that the bundle can store once those that others have too.
struct PrintedVariant {
  /// The skeleton comes after `functions`.
  PrintedVariant(VariantKind kind, unsigned depth, std::vector<std::string> functions);

  VariantKind kind;
  unsigned depth;
  std::vector<std::string> pieces;
};
using PrintedVariants = std::vector<PrintedVariant>;

class VariantPrinter {
public:
  explicit VariantPrinter(Program &program);

  /// The variants for one depth of the nest. `crew` may be null.
  PrintedVariants nest(llvm::Function &body, llvm::Function *crew, unsigned depth);
  PrintedVariant lookahead(llvm::Function &body);
  /// Those for a contraction.
  PrintedVariants tiled(const TileParts &parts);
  /// Those for the whole tree of loops, with a mapping for each.
  PrintedVariants phased(llvm::Function &body);
  PrintedVariants scan(llvm::Function &body, llvm::Function &increment);
  PrintedVariants wavefront(llvm::Function &body);
  /// That of an explicit kernel, in which a work-item has just one iteration.
  PrintedVariant workItem(llvm::Function &body);
  /// The source in which each access reports itself. runtime/Checks/Trace.cl has its helpers.
  std::string tracer(llvm::Function &body, unsigned depth);

  // These are for the prelude.

  /// The type and the functions for the part of the state that a scan passes on.
  std::string runningValues();
  /// What adds the huge terms of shared sums in the loop's order, if the loop can be run again for
  /// that. `body` is for a depth of 1, and this comes before the other functions are printed.
  std::string hugeTerms(llvm::Function &body);
  /// The kernel that brings the work-items' copies of arrays together, if there are any.
  std::string merge();
  /// The macros that Skeletons.cl lists.
  std::string macros() const;

private:
  void addArray(Index index, const bundle::Array &array);
  void addBins(Index index);
  std::string contextParameters() const;
  std::string stateArgument() const;
  /// The start of a function that takes the counters of so many loops, up to its first statement.
  std::string head(const char *name, unsigned depth, const std::string &more = "") const;
  std::string function(const char *name, llvm::Function &body, unsigned depth,
                       const std::string &more = "", LaneValues laneValues = {});
  std::string lockstepFunction(llvm::Function &body, LaneValues laneValues);

  Program &program;
  LoopCode &code;
  bundle::Kernel &kernel;
  /// The nest's counters, and the counts of all loops that can be on a grid.
  std::vector<std::string> counters, counts;
  /// These are lists, in which each item has a comma before it.
  std::string buffers, bufferNames, arrayNames, arrayParameters, arrayArguments, binParameters,
      binNames, binArguments;
  std::string sliceMacros, binnedArrays;
};

std::string macro(llvm::StringRef name, llvm::StringRef value);
/// An item of a macro that applies `X` to each of a list.
std::string listItem(llvm::ArrayRef<std::string> arguments);
/// Where the host's array has its base, in a kernel.
std::string baseOf(Program &program, Index array);

} // namespace tornado

#endif
