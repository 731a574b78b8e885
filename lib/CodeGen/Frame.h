// Prints the kernels that give each work-item its iterations.
#ifndef TORNADO_LIB_CODEGEN_FRAME_H
#define TORNADO_LIB_CODEGEN_FRAME_H

#include "Program.h"
#include "tornado/Analysis/Variants.h"

namespace tornado {

using VariantKind = bundle::Variant::Kind;

/// Its source is in pieces, so that the bundle can store once those that others have too.
struct PrintedVariant {
  VariantKind kind;
  unsigned depth;
  std::vector<std::string> pieces;
};
using PrintedVariants = std::vector<PrintedVariant>;

class FramePrinter {
public:
  explicit FramePrinter(Program &program);

  /// The variants for one depth of the nest, each with a kernel `run`. `crew` may be null.
  PrintedVariants nest(llvm::Function &body, llvm::Function *crew, unsigned depth);
  /// The same for a contraction.
  PrintedVariants tiled(const TileParts &parts);
  /// The same for the whole tree of loops, with a mapping for each.
  PrintedVariant phased(llvm::Function &body);
  /// The same for a scan, and the kernel `count` that goes before it.
  PrintedVariants scan(llvm::Function &body, llvm::Function &increment);
  /// The same for one anti-diagonal of a wavefront's tiles.
  PrintedVariants wavefront(llvm::Function &body);
  /// The same for an explicit kernel, in which a work-item has just one.
  PrintedVariant workItem(llvm::Function &body);
  /// The kernel `run` in which each access reports itself. runtime/Checks/Trace.cl has its helpers.
  std::string tracer(llvm::Function &body, unsigned depth);
  /// What adds the huge terms of shared sums in the loop's order, if the loop can be run again for
  /// that. `body` is for a depth of 1, and this comes before the other functions are printed.
  std::string hugeTerms(llvm::Function &body);
  /// The kernel that brings the work-items' copies of arrays together, if there are any.
  std::string merge();
  /// For the prelude: the macros by which all frames pass arrays and count within a slice.
  std::string macros() const;

private:
  void addArray(Index index, const bundle::Array &array);
  std::string signature(const char *qualifiers, const char *name, unsigned depth,
                        const std::string &more) const;
  /// The same, with what a slice adds to the counter and the stamp.
  std::string head(const char *name, unsigned depth, const char *more = "") const;
  /// What all kernels `run` start and end with: their parameters, and their groups' state.
  std::string kernelStart() const;
  std::string kernelEnd();
  std::string lockstepFunction(llvm::Function &body, LaneValues laneValues);
  std::string crewFunction(llvm::Function &body);
  std::string call(const char *name, unsigned depth, unsigned indent, const char *more = "") const;
  std::string rank(llvm::ArrayRef<std::string> places) const;

  std::string fine(unsigned depth);
  std::string spanning(unsigned depth) const;
  std::string strided() const;
  std::string coarse(unsigned depth, const std::string &lanes, const std::string &single) const;
  std::string runInLanes(unsigned depth) const;
  std::string blocked(unsigned depth) const;
  std::string inCrews(unsigned depth) const;
  std::string binLoops(const char *pattern);

  Program &program;
  LoopCode &code;
  bundle::Kernel &kernel;
  std::vector<std::string> counters, counts;
  std::string sliceMacros, buffers, bufferNames, arrayNames, arrayParameters, arrayArguments,
      binParameters, binArguments;
};

/// The statements that take the first counters out of `row`.
std::string splitRow(llvm::ArrayRef<std::string> counters, llvm::ArrayRef<std::string> counts);

} // namespace tornado

#endif
