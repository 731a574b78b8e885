#ifndef TORNADO_RUNTIME_EXECUTION_EXECUTION_H
#define TORNADO_RUNTIME_EXECUTION_EXECUTION_H

#include "Execution/KernelCall.h"
#include "Execution/RowPool.h"
#include "Execution/Substitute.h"
#include "Planning/PlanKey.h"

namespace tornado::runtime {

/// Runs a plan any number of times. While nothing else moves data, a run only queues the kernel.
class Execution {
public:
  struct Options {
    Device &device;
    Queue &queue;
    Residency &residency;
    Cause cause;
  };

  /// Throws Fallback and DeviceError.
  Execution(Footprint footprint, Evaluator &evaluator, const Target &target,
            const Options &options);

  bool canBeRelocated() const;
  /// Whether the table still has all the arrays that it was last bound to.
  bool hasItsArrays() const;
  void relocate(const Relocation &relocation);
  /// For pointers that the host has written. The same ones may now lead to new objects.
  void doubtObjects() { reachesSameObjects = false; }

  /// Gives the device its data.
  void bind();
  /// Stores the loop's scalar results, and leaves its arrays on the device. If this or `bind`
  /// throws Fallback or DeviceError, the program's data is as it was.
  void run(Uniforms &uniforms, bool relaysMayStay, const Verdicts &earlier = {});

  /// A slice takes these steps in the place of `run`, each together with the loop's other slices.
  void prepareSlice();
  /// For any thread. Returns the slice's states, once the kernel has ended.
  std::vector<std::byte> runSlice(Uniforms &uniforms, const Verdicts &earlier);
  const std::vector<std::uint64_t> &combine(std::span<const std::vector<std::byte>> states,
                                            Uniforms &uniforms, const Verdicts &earlier) {
    return call.combine(states, uniforms, earlier);
  }
  void keepSlice();
  /// `error` is null if a kernel has merely given up.
  void undoSlice(const std::exception *error);

  Plan plan;

private:
  struct Backup {
    std::unique_ptr<Buffer> buffer;
    Replica *replica;
    ByteRange bytes;
  };

  std::vector<Backup> saveWhatMayBeUndone();
  void undo(const std::vector<Backup> &backups);
  bool writesOnlyCopy() const;
  void noteWrites();
  void log(bool usesSubstitute);

  Device &device;
  Queue &queue;
  Residency &residency;
  Cause cause;
  KernelCall call;
  std::unique_ptr<Substitute> substitute;
  std::vector<Binding> bindings;
  /// The table's generation at which the bindings held with nothing left to do, or 0.
  std::uint64_t settledAt = 0;
  bool reachesSameObjects = false;
  /// These last for one run.
  std::vector<std::unique_ptr<Buffer>> wrapped;
  std::optional<RowPool> pool;
  std::vector<Backup> sliceBackups;
  std::uint64_t kernelsBeforeSlice = 0;
};

/// The loop's name and place, for messages.
std::string describe(const bundle::Loop &loop);

} // namespace tornado::runtime

#endif
