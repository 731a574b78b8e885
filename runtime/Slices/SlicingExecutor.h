#ifndef TORNADO_RUNTIME_SLICES_SLICINGEXECUTOR_H
#define TORNADO_RUNTIME_SLICES_SLICINGEXECUTOR_H

#include "Slices/SlicedLaunch.h"

namespace tornado::runtime {

class SlicingExecutor final : public Executor {
public:
  /// False if the loop is to run in one piece.
  bool take(Run &run) override;

private:
  KeptSplits kept;
};

} // namespace tornado::runtime

#endif
