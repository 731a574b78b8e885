#include "Device/OpenClQueue.h"

#include "Device/DriverUse.h"
#include "Device/EventWatch.h"
#include "Device/OpenClDevice.h"
#include "Device/ProcessState.h"
#include "Device/ResourceLimits.h"
#include "Device/ResultBuffer.h"
#include "Device/RowCopy.h"
#include "Device/UploadBuffer.h"
#include "Support/Overhead.h"
#include "Support/Settings.h"

#include <algorithm>
#include <atomic>
#include <optional>

namespace tornado::runtime {
namespace {

struct OpenClBuffer final : Buffer {
  OpenClBuffer(DeviceMemory memory, std::size_t bytes) : memory(std::move(memory)), bytes(bytes) {}

  DeviceMemory memory;
  std::size_t bytes;
  /// 0 unless its memory can serve for any buffer of this class of size.
  std::size_t sizeClass = 0;
  /// Unlike its address or its handle, never that of an earlier buffer.
  std::uint64_t serial = ++made;
  static inline std::atomic<std::uint64_t> made;
};

const OpenClBuffer &implementation(const Buffer &buffer) {
  return static_cast<const OpenClBuffer &>(buffer);
}

cl_mem handleOf(const Buffer &buffer) { return implementation(buffer).memory.get(); }

/// Bounds the memory that queued work holds, when nothing else makes the host wait.
constexpr std::size_t mostQueued = 1 << 14;

/// A copy or a buffer below this size is not worth a change in the order of work.
constexpr std::size_t notableBytes = 256 << 10;

/// A queue may outlive the driver, so each call asks anew.
class Permission : DriverUse {
public:
  Permission() {
    if (!granted())
      throw DeviceError(whyRefused());
  }
};

struct Launch {
  SharedEvent event;
  Account account;
  double queuedAt;

  Period period() const {
    auto tickOf = [&](cl_profiling_info moment) {
      return queryValue<cl_ulong>(cl().clGetEventProfilingInfo, event.get(), moment);
    };
    auto between = [](cl_ulong from, cl_ulong to) {
      return to > from ? double(to - from) * 1e-9 : 0;
    };
    cl_ulong start = tickOf(CL_PROFILING_COMMAND_START);
    return {queuedAt + between(tickOf(CL_PROFILING_COMMAND_QUEUED), start),
            between(start, tickOf(CL_PROFILING_COMMAND_END))};
  }
};

class OpenClQueue final : public Queue {
public:
  explicit OpenClQueue(DeviceContext &context)
      : context(context), taken(context.takeQueue()), native(taken.handle),
        uploads(context.handle(), native) {}

  ~OpenClQueue() override {
    DriverUse use;
    if (!use.granted())
      return;
    if (beside)
      context.giveBack(*beside);
    hasQueuedWork |= uploads.close();
    if (!hasQueuedWork || drain() == CL_SUCCESS)
      context.giveBack(taken);
    else
      cl().clReleaseCommandQueue(native);
  }

  Kernel &kernel(const std::string &source, std::uint64_t sourceHash, const std::string &options,
                 const char *name, Account account) override {
    Permission permission;
    return context.programs.kernel(source, sourceHash, options, name, account);
  }

  DescribedKernel handWritten(const ProgramText &program, const std::string &options,
                              const std::string &name, Account account) override {
    Permission permission;
    return context.programs.handWritten(program, options, name, account);
  }

  std::unique_ptr<Buffer> allocate(std::size_t bytes) override {
    Permission permission;
    std::size_t sizeClass =
        sizeClassOf(bytes) <= context.info.maxBufferBytes ? sizeClassOf(bytes) : 0;
    auto buffer = std::make_unique<OpenClBuffer>(memoryFor(bytes, sizeClass), bytes);
    buffer->sizeClass = sizeClass;
    return buffer;
  }

  std::unique_ptr<Buffer> wrap(void *host, std::size_t bytes, bool writable) override {
    Permission permission;
    return std::make_unique<OpenClBuffer>(context.buffers.wrap(host, bytes, writable), bytes);
  }

  const Buffer *resultBuffer(std::size_t bytes) override {
    // So many reads have lost about as much time as its creation takes.
    constexpr std::uint64_t requestsBeforeCreation = 64;
    if (++resultBufferRequests == requestsBeforeCreation) {
      Permission permission;
      DefaultFloats floats;
      if (DeviceMemory memory = createResultBuffer(context.handle(), context.deviceHandle()))
        ownResultBuffer.emplace(std::move(memory), resultBufferBytes);
    }
    return ownResultBuffer && bytes <= resultBufferBytes ? &*ownResultBuffer : nullptr;
  }

  Period write(const Buffer &to, std::size_t offset, const void *from, Rows rows) override {
    DeviceWait wait;
    CopyPart whole{offset, static_cast<std::byte *>(const_cast<void *>(from)), rows};
    if (std::optional<Period> period = stage(to, {&whole, 1}, true))
      return *period;
    if (canOvertake(to, rows))
      return overtake(to, offset, const_cast<void *>(from), rows, true);
    keepUntilDone(to);
    if (std::optional<Period> period = post(to, offset, from, rows))
      return *period;
    return transfer(to, offset, const_cast<void *>(from), rows, true);
  }

  Period read(const Buffer &from, std::size_t offset, void *to, Rows rows) override {
    context.requireSound();
    DeviceWait wait;
    CopyPart whole{offset, static_cast<std::byte *>(to), rows};
    if (std::optional<Period> period = stage(from, {&whole, 1}, false))
      return *period;
    if (canOvertake(from, rows))
      return overtake(from, offset, to, rows, false);
    return transfer(from, offset, to, rows, false);
  }

  std::optional<Period> copyTogether(const Buffer &buffer, std::span<const CopyPart> parts,
                                     bool isToDevice) override {
    if (!isToDevice)
      context.requireSound();
    DeviceWait wait;
    return stage(buffer, parts, isToDevice);
  }

  void copy(const Buffer &to, std::size_t toOffset, const Buffer &from, std::size_t fromOffset,
            std::size_t bytes) override {
    keepUntilDone(to);
    keepUntilDone(from);
    enqueueWatched("copying within the device", [&](cl_event *event) {
      return cl().clEnqueueCopyBuffer(native, handleOf(from), handleOf(to), fromOffset, toOffset,
                                      bytes, 0, nullptr, event);
    });
  }

  void zero(const Buffer &buffer, std::size_t offset, std::size_t bytes) override {
    if (bytes == 0)
      return;
    static constexpr cl_uint pattern = 0;
    std::size_t patternBytes = (offset | bytes) % sizeof pattern == 0 ? sizeof pattern : 1;
    keepUntilDone(buffer);
    // A driver may count the patterns of one fill in 32 bits.
    constexpr std::size_t mostAtOnce = 1 << 30;
    for (std::size_t done = 0; done < bytes; done += mostAtOnce)
      enqueueWatched("clearing a buffer", [&](cl_event *event) {
        return cl().clEnqueueFillBuffer(native, handleOf(buffer), &pattern, patternBytes,
                                        offset + done, std::min(mostAtOnce, bytes - done), 0,
                                        nullptr, event);
      });
  }

  void run(Kernel &built, std::span<const KernelArgument> arguments, const Grid &grid,
           Account account) override {
    std::array<std::size_t, 3> items{};
    for (std::size_t i = 0; i < items.size(); i++)
      items[i] = grid.groups[i] * grid.groupSize[i];
    if (items[0] == 0 || items[1] == 0 || items[2] == 0)
      return;

    Permission permission;
    if (memoryInUse.size() > mostQueued || (kernelCount + 1) % mostQueued == 0)
      finish();
    auto &kernel = static_cast<OpenClKernel &>(built);
    std::lock_guard lock(kernel.mutex);
    // A driver may compile again for each group size, on a thread of its own. PoCL does so for a
    // wide grid too.
    constexpr std::size_t wideGrid = 65535;
    std::optional<KeptProcessState> kept;
    if (std::pair shape(grid.groupSize,
                        driver().compilesAtLaunch && std::ranges::max(items) >= wideGrid);
        !kernel.shapesRun.contains(shape)) {
      requireRoomToBuild();
      kernel.shapesRun.insert(shape);
      kept.emplace();
    }
    double start = context.timesKernels ? secondsNow() : 0;

    kernel.buffersSet.resize(arguments.size());
    for (cl_uint index = 0; index < arguments.size(); index++)
      check(setArgument(kernel, index, arguments[index]), "setting a kernel's argument");
    SharedEvent end = enqueueWatched("launching a kernel", [&](cl_event *event) {
      return cl().clEnqueueNDRangeKernel(native, kernel.handle, 3, nullptr, items.data(),
                                         grid.groupSize.data(), 0, nullptr, event);
    });
    if (context.timesKernels)
      launches.push_back({end, account, start});
    ++kernelCount;

    if (kept || driver().needsKernelsInTurn)
      finish();
    if (kept && context.timesKernels && driver().compilesAtLaunch)
      recordBuild(account, context.info.label, 0,
                  {start, std::max(0.0, secondsNow() - start - lastKernelSeconds)});
  }

  void lend(std::span<const Buffer *const> buffers, bool mayBuild, Account account,
            const std::function<void(const NativeHandles &)> &library) override {
    Permission permission;
    context.requireSound();
    // A library gives no event for all of its kernels, so the host's clock times them.
    if (context.timesKernels || memoryInUse.size() > mostQueued ||
        (kernelCount + 1) % mostQueued == 0)
      finish();
    NativeHandles handles{context.handle(), native, {}, context.deviceHandle()};
    for (const Buffer *buffer : buffers) {
      keepUntilDone(*buffer);
      handles.buffers.push_back(handleOf(*buffer));
    }

    // A function of the user's that comes back here is told so afterwards, and must not hang.
    static constinit std::recursive_mutex mutex;
    std::lock_guard lock(mutex);
    std::optional<KeptProcessState> kept;
    if (mayBuild) {
      requireRoomToBuild();
      kept.emplace().deferSignals();
    }
    QuickDefaultFloats floats;
    double start = secondsNow();
    hasQueuedWork = true;
    library(handles);
    ++kernelCount;
    if (mayBuild || context.timesKernels || driver().needsKernelsInTurn)
      finish();
    Period period{start, secondsNow() - start};
    if (mayBuild)
      recordBuild(account, context.info.label, 0, period);
    else
      recordKernel(account, context.info.label, taken.number, period);
  }

  std::uint64_t kernelsQueued() const override { return kernelCount; }

  void follow(Queue &queue) override {
    auto &other = static_cast<OpenClQueue &>(queue);
    if (!other.hasQueuedWork)
      return;
    Permission permission;
    cl_event marker = nullptr;
    other.enqueue("marking a queue", [&] {
      return cl().clEnqueueMarkerWithWaitList(other.native, 0, nullptr, &marker);
    });
    Owned<cl_event> owned(marker);
    followsOther = true;
    watch.follow(other.watch);
    other.enqueue("starting a queue", [&] { return cl().clFlush(other.native); });
    enqueue("waiting for another queue",
            [&] { return cl().clEnqueueBarrierWithWaitList(native, 1, &marker, nullptr); });
  }

  void start() override {
    if (!hasQueuedWork)
      return;
    DriverUse use;
    QuickDefaultFloats floats;
    if (use.granted())
      cl().clFlush(native);
  }

  void finish() override {
    if (hasQueuedWork) {
      Permission permission;
      drain();
    }
    context.requireSound();
  }

private:
  cl_int setArgument(OpenClKernel &kernel, cl_uint index, const KernelArgument &argument) {
    if (const auto *value = std::get_if<std::span<const std::byte>>(&argument))
      return cl().clSetKernelArg(kernel.handle, index, value->size(), value->data());
    if (const auto *local = std::get_if<LocalBytes>(&argument))
      return cl().clSetKernelArg(kernel.handle, index, local->count, nullptr);
    const Buffer *buffer = std::get<const Buffer *>(argument);
    constexpr std::uint64_t noBuffer = UINT64_MAX;
    std::uint64_t serial = buffer ? implementation(*buffer).serial : noBuffer;
    if (buffer)
      keepUntilDone(*buffer);
    if (kernel.buffersSet[index] == serial)
      return CL_SUCCESS;
    cl_mem memory = buffer ? handleOf(*buffer) : nullptr;
    cl_int status = cl().clSetKernelArg(kernel.handle, index, sizeof(cl_mem),
                                        buffer ? static_cast<const void *>(&memory) : nullptr);
    kernel.buffersSet[index] = status == CL_SUCCESS ? serial : 0;
    return status;
  }

  /// Otherwise the pool could hand the memory to another queue while this one still uses it.
  void keepUntilDone(const Buffer &buffer) {
    const OpenClBuffer &own = implementation(buffer);
    memoryInUse.try_emplace(own.memory.get(), own.memory, own.sizeClass);
  }

  /// Work runs in order, so a new temporary array can have the memory of a freed one while this
  /// queue is still using that. Otherwise it would take new memory in each step that is queued.
  DeviceMemory memoryFor(std::size_t bytes, std::size_t sizeClass) {
    bool holdsFreed = false;
    for (const auto &[handle, held] : memoryInUse)
      if (const auto &[memory, ownClass] = held; memory.use_count() == 1) {
        if (sizeClass && ownClass == sizeClass)
          return memory;
        holdsFreed |= ownClass == 0 || ownClass >= notableBytes;
      }
    if (bytes >= notableBytes && holdsFreed)
      finish();
    return context.buffers.allocate(bytes);
  }

  bool isInUse(const Buffer &buffer) const {
    return followsOther || memoryInUse.contains(handleOf(buffer));
  }

  template <class Call> void enqueue(const char *action, Call call) {
    Permission permission;
    context.requireSound();
    QuickDefaultFloats floats;
    hasQueuedWork = true;
    context.buffers.withRoom(action, call);
  }

  const DriverTraits &driver() const { return context.info.driver; }

  /// An event costs microseconds.
  bool wantsEvents() const { return context.timesKernels || !driver().reportsEarlierFailures; }

  /// For a command that the host does not wait for.
  template <class Call> SharedEvent enqueueWatched(const char *action, Call call) {
    cl_event event = nullptr;
    enqueue(action, [&] { return call(wantsEvents() ? &event : nullptr); });
    return watch.add(event);
  }

  /// Overlaps with the queued work that has no use for the buffer. Nothing for a small copy.
  std::optional<Period> stage(const Buffer &buffer, std::span<const CopyPart> parts,
                              bool isToDevice) {
    Permission permission;
    if (!context.stager.takes(parts))
      return std::nullopt;
    if (isInUse(buffer))
      finish();
    start();
    DefaultFloats floats;
    double begin = secondsNow();
    context.stager.copy(handleOf(buffer), parts, isToDevice);
    return Period{begin, secondsNow() - begin};
  }

  cl_int perform(const RowCopy &copy, cl_command_queue through) const {
    return context.info.isRemote ? copy.copyPacked(through) : copy.enqueue(through, nullptr);
  }

  bool canOvertake(const Buffer &buffer, Rows rows) const {
    return hasQueuedWork && rows.bytes * rows.count >= notableBytes && !isInUse(buffer);
  }

  /// The same for a copy that is too small for the stager, through a second queue.
  Period overtake(const Buffer &buffer, std::size_t offset, void *host, Rows rows,
                  bool isToDevice) {
    Permission permission;
    start();
    if (!beside)
      beside = context.takeQueue();
    DefaultFloats floats;
    double begin = secondsNow();
    RowCopy copy{handleOf(buffer), offset, static_cast<std::byte *>(host),
                 rows.pitch,       rows,   isToDevice};
    context.buffers.withRoom("copying beside queued work",
                             [&] { return perform(copy, beside->handle); });
    // A write that has returned has not always arrived.
    check(cl().clFinish(beside->handle), "copying beside queued work");
    return {begin, secondsNow() - begin};
  }

  /// A write that the host does not wait for. Nothing if the upload buffer does not take it.
  std::optional<Period> post(const Buffer &buffer, std::size_t offset, const void *host,
                             Rows rows) {
    if (context.info.isRemote || (context.info.sharesHostMemory && settings().zeroCopy))
      return std::nullopt;
    Permission permission;
    if (!launches.empty())
      finish();
    double start = context.timesKernels ? secondsNow() : 0;
    std::byte *packed = uploads.take(static_cast<const std::byte *>(host), rows);
    if (!packed)
      return std::nullopt;
    RowCopy copy{handleOf(buffer), offset, packed, rows.bytes, rows, true, true};
    std::vector<Owned<cl_event>> events;
    enqueue("copying to the device",
            [&] { return copy.enqueue(native, wantsEvents() ? &events : nullptr); });
    for (Owned<cl_event> &event : events)
      watch.add(event.release());
    if (!context.timesKernels)
      return Period{};
    finish();
    return Period{start, secondsNow() - start};
  }

  Period transfer(const Buffer &buffer, std::size_t offset, void *host, Rows rows,
                  bool isToDevice) {
    if (rows.bytes == 0 || rows.count == 0)
      return {};
    // A failed kernel must be noticed before its output reaches the host, and its time is not the
    // copy's.
    if (!launches.empty() || (!isToDevice && !watch.empty()))
      finish();
    double start = context.timesKernels ? secondsNow() : 0;
    RowCopy copy{handleOf(buffer), offset, static_cast<std::byte *>(host),
                 rows.pitch,       rows,   isToDevice};
    bool isResultBuffer = !isToDevice && ownResultBuffer && &buffer == &*ownResultBuffer;
    enqueue(isToDevice ? "copying to the device" : "copying from the device", [&] {
      return isResultBuffer ? readResultBuffer(native, copy.buffer, offset, host, rows.bytes)
                            : perform(copy, native);
    });
    // After a read, all earlier work is done.
    if (!isToDevice) {
      memoryInUse.clear();
      uploads.clear();
      hasQueuedWork = false;
    }
    return {start, context.timesKernels ? secondsNow() - start : 0};
  }

  cl_int drain() {
    DeviceWait wait;
    DefaultFloats floats;
    cl_int status = cl().clFinish(native);
    if (status == CL_SUCCESS)
      status = watch.settle();
    if (status != CL_SUCCESS)
      context.giveUp(status);
    for (const Launch &launch : launches) {
      Period period = launch.period();
      lastKernelSeconds = period.seconds;
      recordKernel(launch.account, context.info.label, taken.number, period);
    }
    launches.clear();
    memoryInUse.clear();
    uploads.clear();
    followsOther = false;
    hasQueuedWork = false;
    return status;
  }

  DeviceContext &context;
  DeviceContext::NativeQueue taken;
  cl_command_queue native;
  UploadBuffer uploads;
  std::optional<DeviceContext::NativeQueue> beside;
  std::optional<OpenClBuffer> ownResultBuffer;
  std::uint64_t resultBufferRequests = 0;
  bool hasQueuedWork = false, followsOther = false;
  EventWatch watch;
  /// Only for a profile.
  std::vector<Launch> launches;
  std::unordered_map<cl_mem, std::pair<DeviceMemory, std::size_t>> memoryInUse;
  std::uint64_t kernelCount = 0;
  double lastKernelSeconds = 0;
};

} // namespace

std::unique_ptr<Queue> makeQueue(DeviceContext &context) {
  return std::make_unique<OpenClQueue>(context);
}

} // namespace tornado::runtime
