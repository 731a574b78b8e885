#ifndef TORNADO_CODEGEN_KERNEL_H
#define TORNADO_CODEGEN_KERNEL_H

#include "tornado/Analysis/Variants.h"

namespace tornado {

struct KernelParts {
  /// For a comment at the top.
  std::string title;
  FloatingPoint floatingPoint;
  /// One for each depth of the nest, from 1. An explicit kernel has only the last.
  std::vector<llvm::Function *> bodies;
  /// One for each named reduction.
  std::vector<llvm::Function *> combiners;
  llvm::Function *crew = nullptr;
  std::optional<TileParts> tiles{};
  llvm::Function *phased = nullptr;
  llvm::Function *lookahead = nullptr;
  /// For a scan.
  llvm::Function *increment = nullptr;
  /// Whether to fill in the data for TORNADO_CHECK.
  bool wantsTracer = false;
};

/// Prints a lowered loop as OpenCL C, and completes its entry in the bundle.
bundle::Kernel emitKernel(LoopCode &code, const KernelParts &parts);

} // namespace tornado

#endif
