// Runs a hand-written kernel in the place of a loop's own, as the `kernel` property asks.
#ifndef TORNADO_RUNTIME_HANDWRITTEN_REPLACEMENT_H
#define TORNADO_RUNTIME_HANDWRITTEN_REPLACEMENT_H

#include "Footprint/Uniforms.h"
#include "HandWritten/DeviceArrays.h"
#include "HandWritten/UserKernel.h"

#include <list>

namespace tornado::runtime {

class Workspace;

/// The kernel's parameters get the loop's variables of the same names, and the loop's own footprint
/// says what to copy. A kernel that does not suit the loop ends the program.
class Replacement {
public:
  struct Request {
    Workspace &workspace;
    const Arguments &arguments;
    Uniforms &uniforms;
    /// All that the footprint depends on.
    const std::vector<std::int64_t> &key;
    std::function<bool(ByteRange)> mayStay;
  };

  static bool isMeantFor(Device &device, const KernelSetting &setting);

  /// Builds the kernel.
  Replacement(const LoopModel &model, const Properties &properties, Device &device, Queue &queue,
              const Cause &cause);

  /// If it throws Fallback or DeviceError, the program's data is as it was.
  void run(const Request &request);

private:
  /// What the loop does with each of its arrays.
  struct Footprints {
    std::vector<std::int64_t> key;
    std::vector<HostArray> arrays;
  };

  [[noreturn]] void fail(const std::string &problem) const;
  UserKernel build() const;
  /// Null for the loop's count of iterations.
  const bundle::Variable *variableNamed(const std::string &name) const;
  void checkType(const UserKernel::Parameter &parameter, const bundle::Variable *variable) const;

  std::vector<HostArray> arraysOf(Evaluator &evaluator) const;
  bool leadsTo(const bundle::Variable &variable, Index address, Uniforms *uniforms) const;
  bool mayBeWritten(const bundle::Variable &variable) const;
  HostArray arrayFor(const UserKernel::Parameter &parameter, const bundle::Variable &variable,
                     std::span<const HostArray> found, const Request &request) const;
  void requireAllWrites(std::span<const HostArray> found, Uniforms &uniforms) const;
  std::int64_t numberOf(const bundle::Variable *variable, const Request &request) const;
  Grid gridFor(const Request &request) const;
  void execute(std::vector<HostArray> arrays, const Request &request);

  const LoopModel &model;
  const Properties &properties;
  Device &device;
  Queue &queue;
  Cause cause;
  UserKernel kernel;
  /// For each parameter.
  std::vector<const bundle::Variable *> variables;
  std::list<Footprints> kept;
};

} // namespace tornado::runtime

#endif
