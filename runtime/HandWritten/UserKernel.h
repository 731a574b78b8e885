#ifndef TORNADO_RUNTIME_HANDWRITTEN_USERKERNEL_H
#define TORNADO_RUNTIME_HANDWRITTEN_USERKERNEL_H

#include "Device/Device.h"
#include "HandWritten/Types.h"

namespace tornado::runtime {

/// A hand-written kernel, built for one device. Members throw DeviceError, with a message for the
/// user.
class UserKernel {
public:
  struct Parameter : Signature::Parameter {
    /// Of the value, or of what it points to. Nothing for `void`, and where it cannot be found.
    std::optional<KernelType> element;

    bool isArray() const {
      return space == Signature::Space::Global || space == Signature::Space::Constant;
    }
    /// In quotes, as the source would have it.
    std::string spelling() const;
  };

  UserKernel(Queue &queue, const DeviceInfo &device, const ProgramText &program,
             const std::string &options, const std::string &name, Account account);

  /// Says so if the device cannot have these groups.
  void check(const Grid &grid, std::uint64_t localBytes) const;
  void run(Queue &queue, std::span<const KernelArgument> arguments, const Grid &grid,
           Account account) const;

  const Signature &signature() const { return built.signature; }
  std::size_t maxGroupSize() const { return built.kernel.maxGroupSize(); }

  std::vector<Parameter> parameters;

private:
  void measureOwnTypes(Queue &queue, const ProgramText &program, const std::string &options);

  const DeviceInfo &device;
  DescribedKernel built;
};

/// Such as "4x1x1 groups of 64x1x1".
std::string describe(const Grid &grid);

} // namespace tornado::runtime

#endif
