#ifndef TORNADO_RUNTIME_EXECUTION_KERNELCALL_H
#define TORNADO_RUNTIME_EXECUTION_KERNELCALL_H

#include "Execution/OutputLog.h"
#include "Execution/Specialiser.h"
#include "Footprint/Uniforms.h"

namespace tornado::runtime {

/// Where a segment is on the device.
struct Location {
  const Buffer *buffer = nullptr;
  std::size_t bufferBytes = 0;
  std::int64_t offset = 0;
};

/// A slice's own stamps stay below two to this power, and its number takes the bits above.
constexpr unsigned sliceStampBits = 40;

/// What a kernel says of its reductions after a first pass, if they need a second. Otherwise empty.
using Verdicts = std::vector<std::uint64_t>;

/// `words` are the kernel's results. Throws Fallback if a second pass would not help.
Verdicts verdictsIn(const Plan &plan, std::span<const std::uint64_t> words);

/// A plan's kernels with their arguments and their work buffer. All members may throw DeviceError.
class KernelCall {
public:
  /// Builds the kernels, which may narrow the plan's groups.
  KernelCall(Plan &plan, Queue &queue, Account account, bool maySpecialise);

  /// Lays out the work buffer. Throws Fallback.
  void place(std::span<const Location> segments);
  /// After `place`, for a tracer: `run` takes one more buffer, and no other kernel follows it.
  void runAloneWith(const Buffer &last);
  /// If the host is not to read the results, they stay in the work buffer.
  void enqueue(Uniforms &uniforms, const Verdicts &verdicts = {}, bool hostReadsResults = true);
  /// Queues a copy of one of the results that the kernel computes.
  void copyResult(std::size_t number, std::size_t size, const Buffer &to, std::size_t offset) const;
  /// Waits only if the kernel computes results or may give up, and throws Fallback if it did.
  const std::vector<std::uint64_t> &readResults();
  /// Frees the work buffer, if it is too large to keep for the next launch. Returns whether it did.
  bool trim();
  bool keepsWork() const;

  /// A slice leaves no results, but what each of its groups has accumulated. This waits.
  std::vector<std::byte> readStates();
  /// Computes the results from the states of all slices.
  const std::vector<std::uint64_t> &combine(std::span<const std::vector<std::byte>> states,
                                            Uniforms &uniforms, const Verdicts &verdicts);

  std::string describe() const;

  /// Of the launch whose results were read last.
  OutputLog output;

private:
  /// A parameter's node if it is one, and its place among `parameters`.
  struct Slot {
    Index node;
    unsigned offset, size;
  };
  /// The values of an array's parameters.
  struct Placed {
    const Buffer *buffer = nullptr;
    std::int64_t origin = 0, low = 0, side = 0, sideSize = 0;
  };

  Kernel &kernelNamed(const char *name);
  /// For a parameter that is no node.
  std::uint64_t valueOf(const bundle::Parameter &parameter) const;
  /// Those that only a new place changes, and those that any launch may.
  void setPlacedParameters();
  void setParameters(Uniforms &uniforms, const Verdicts &verdicts);
  std::size_t groupFor(const Kernel &other) const;
  void readOutput();
  void enqueueLaterLaunches(Kernel &repeated);
  void enqueueFinish(const Buffer *states, std::int64_t groups);
  std::string namesOf(const std::function<bool(Index)> &isWanted) const;

  Plan &plan;
  const bundle::Kernel &kernel;
  Queue &queue;
  Account account;
  Specialiser specialiser;
  std::string options;
  Kernel *run = nullptr, *merge = nullptr, *finish = nullptr, *count = nullptr;
  std::size_t mergedBytes = 0, workBytes = 0;
  /// Places in the work buffer.
  std::int64_t partials = 0, ticketPlace = 0, slices = 0, logPlace = 0, totals = 0, rooms = 0,
               waiting = 0;
  std::uint32_t ticket = 0;
  std::vector<Placed> arrays;
  std::vector<ByteRange> zeroed;
  /// The tables of rows in the work buffer, and where they and the segments lay when they were
  /// made.
  std::size_t tableBytes = 0;
  std::vector<std::int64_t> tabledOffsets;
  std::unique_ptr<Buffer> work, parameterBuffer;
  /// Whether the kernel has a last argument for the results and the fault: `work` or a result
  /// buffer.
  bool deliversResults = false;
  const Buffer *resultBuffer = nullptr;
  std::vector<Slot> slots;
  std::vector<std::byte> parameters;
  std::vector<KernelArgument> arguments;
  std::vector<std::uint64_t> values, results;
};

} // namespace tornado::runtime

#endif
