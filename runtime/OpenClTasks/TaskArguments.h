#ifndef TORNADO_RUNTIME_OPENCLTASKS_TASKARGUMENTS_H
#define TORNADO_RUNTIME_OPENCLTASKS_TASKARGUMENTS_H

#include "Footprint/Evaluator.h"
#include "HandWritten/DeviceArrays.h"
#include "HandWritten/UserKernel.h"
#include "Kernels/Pending.h"
#include "tornado/opencl.h"

namespace tornado::runtime {

/// What a hand-written task is given, checked against what its kernel takes.
class TaskArguments {
public:
  /// `kernel` is null for a native call. Throws std::invalid_argument, with a message for the user.
  TaskArguments(std::span<const tornado_argument> given, std::span<const StatedExtent> extents,
                const UserKernel *kernel, Memory &memory);

  /// For buffers that were made from `arrays`.
  std::vector<KernelArgument> on(const DeviceArrays &buffers) const;

  /// One for each argument. Those of values are empty.
  std::vector<HostArray> arrays;
  std::uint64_t localBytes = 0;

private:
  /// Null if the driver does not tell.
  const UserKernel::Parameter *parameterOf(std::size_t index) const;
  [[noreturn]] void reject(std::size_t index, const std::string &problem) const;
  void checkCount() const;
  void checkType(std::size_t index) const;
  bool mayWrite(std::size_t index) const;
  void addUse(std::size_t index, const IntervalSet &bytes, tornado_use use);
  void addPointer(std::size_t index, std::span<const StatedExtent> extents);
  void addRows(std::size_t index, Memory &memory);
  void addLocal(std::size_t index);

  std::span<const tornado_argument> given;
  const UserKernel *kernel;
};

} // namespace tornado::runtime

#endif
