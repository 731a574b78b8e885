// The roles of a contraction's loops. The loops that write become the columns, whatever their place
// in the nest, the outer ones the rows, and the others the steps.
#ifndef TORNADO_LIB_TRANSFORMS_CONTRACTION_H
#define TORNADO_LIB_TRANSFORMS_CONTRACTION_H

#include "LoopCopy.h"

namespace tornado {

struct Contraction {
  /// The outer loops of the nest that together count the rows.
  unsigned rowLevels = 1;
  /// These run alike, and one after another.
  llvm::SetVector<const llvm::Loop *> columns;
  /// Each holds the next, and together they count the steps.
  std::vector<const llvm::Loop *> steps;
  std::vector<bundle::PointAccess> writtenAccesses;
  /// The written arrays that have an element for each row, such as a bias beside its weights, with
  /// the nodes of the uniform conditions under which they are used.
  std::map<Index, std::set<Index>> arraysOfRows;
};

/// `loops` are those of the code's own function.
std::optional<Contraction> findContraction(const LoopCode &code, const llvm::LoopInfo &loops);

/// The node of a loop's count, or `none` unless that is the same in all iterations.
Index uniformTripsOf(const LoopCode &code, const llvm::Loop *loop);

} // namespace tornado

#endif
