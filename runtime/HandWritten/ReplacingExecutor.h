#ifndef TORNADO_RUNTIME_HANDWRITTEN_REPLACINGEXECUTOR_H
#define TORNADO_RUNTIME_HANDWRITTEN_REPLACINGEXECUTOR_H

#include "HandWritten/Replacement.h"
#include "Launch/Executor.h"

namespace tornado::runtime {

class ReplacingExecutor final : public Executor {
public:
  /// False if the hand-written kernel is for another device.
  bool take(Run &run) override;

private:
  std::optional<Replacement> replacement;
};

} // namespace tornado::runtime

#endif
