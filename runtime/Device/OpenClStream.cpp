#include "Device/OpenClStream.h"

#include "Device/DriverUse.h"
#include "Device/OpenClDevice.h"
#include "Device/ProcessState.h"
#include "Support/Stopwatch.h"

#include <optional>

namespace tornado::runtime {
namespace {

struct OpenClBuffer final : Buffer {
  OpenClBuffer(DeviceMemory memory, std::size_t bytes) : memory(std::move(memory)), bytes(bytes) {}

  DeviceMemory memory;
  std::size_t bytes;
};

const OpenClBuffer &implementation(const Buffer &buffer) {
  return static_cast<const OpenClBuffer &>(buffer);
}

cl_mem handleOf(const Buffer &buffer) { return implementation(buffer).memory.get(); }

double secondsTakenBy(cl_event event) {
  auto start =
      queryValue<cl_ulong>(cl().clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_START);
  auto end = queryValue<cl_ulong>(cl().clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_END);
  return end > start ? static_cast<double>(end - start) * 1e-9 : 0;
}

class OpenClStream final : public Stream {
public:
  explicit OpenClStream(DeviceContext &context) : context(context), queue(context.takeQueue()) {}

  ~OpenClStream() override {
    if (!hasQueuedWork || drain() == CL_SUCCESS)
      context.giveBack(queue);
    else
      cl().clReleaseCommandQueue(queue);
  }

  Kernel &kernel(const std::string &source, std::uint64_t sourceHash, const std::string &options,
                 const char *name) override {
    return context.programs.kernel(source, sourceHash, options, name, times);
  }

  std::unique_ptr<Buffer> allocate(std::size_t bytes) override {
    return std::make_unique<OpenClBuffer>(context.buffers.allocate(bytes), bytes);
  }

  std::unique_ptr<Buffer> wrap(void *host, std::size_t bytes, bool writable) override {
    return std::make_unique<OpenClBuffer>(context.buffers.wrap(host, bytes, writable), bytes);
  }

  void publish(const Buffer &wrapped) override {
    std::size_t bytes = implementation(wrapped).bytes;
    if (bytes == 0)
      return;
    void *mapped = nullptr;
    enqueue("mapping a buffer", [&] {
      cl_int status = CL_SUCCESS;
      mapped = cl().clEnqueueMapBuffer(queue, handleOf(wrapped), CL_TRUE, CL_MAP_READ, 0, bytes, 0,
                                       nullptr, nullptr, &status);
      return status;
    });
    enqueue("unmapping a buffer", [&] {
      return cl().clEnqueueUnmapMemObject(queue, handleOf(wrapped), mapped, 0, nullptr, nullptr);
    });
  }

  void write(const Buffer &to, std::size_t offset, const void *from, std::size_t bytes) override {
    if (bytes == 0)
      return;
    keepUntilDone(to);
    copy("copying to the device", [&] {
      return cl().clEnqueueWriteBuffer(queue, handleOf(to), CL_TRUE, offset, bytes, from, 0,
                                       nullptr, nullptr);
    });
  }

  void read(const Buffer &from, std::size_t offset, void *to, std::size_t bytes) override {
    if (bytes == 0)
      return;
    copy("copying from the device", [&] {
      return cl().clEnqueueReadBuffer(queue, handleOf(from), CL_TRUE, offset, bytes, to, 0, nullptr,
                                      nullptr);
    });
  }

  void read(const Buffer &from, std::size_t offset, void *to, const Rectangle &shape) override {
    if (shape.rowBytes == 0 || shape.rows == 0 || shape.planes == 0)
      return;
    if (shape.rows == 1 && shape.planes == 1)
      return read(from, offset, to, shape.rowBytes);
    if (shape.rows == 1)
      return read(from, offset, to, Rectangle{shape.rowBytes, shape.planes, shape.planePitch});
    if (shape.planes == 1 || isRegular(shape))
      return readRegular(from, offset, to, shape);
    for (std::size_t plane = 0; plane < shape.planes; plane++) {
      std::size_t shift = plane * shape.planePitch;
      readRegular(from, offset + shift, static_cast<std::byte *>(to) + shift,
                  {shape.rowBytes, shape.rows, shape.rowPitch});
    }
  }

  void zero(const Buffer &buffer, std::size_t offset, std::size_t bytes) override {
    if (bytes == 0)
      return;
    static constexpr cl_uint pattern = 0;
    std::size_t patternBytes = (offset | bytes) % sizeof pattern == 0 ? sizeof pattern : 1;
    keepUntilDone(buffer);
    enqueue("clearing a buffer", [&] {
      return cl().clEnqueueFillBuffer(queue, handleOf(buffer), &pattern, patternBytes, offset,
                                      bytes, 0, nullptr, nullptr);
    });
  }

  void run(Kernel &built, std::span<const KernelArgument> arguments, const Grid &grid) override {
    std::array<std::size_t, 3> items{};
    for (std::size_t i = 0; i < items.size(); i++)
      items[i] = grid.groups[i] * grid.groupSize[i];
    if (items[0] == 0 || items[1] == 0 || items[2] == 0)
      return;

    auto &kernel = static_cast<OpenClKernel &>(built);
    std::lock_guard lock(kernel.mutex);
    // A driver may compile again for each group size, on a thread of its own.
    std::optional<CompilerGuard> guard;
    if (kernel.groupSizesRun.insert(grid.groupSize).second)
      guard.emplace();
    Stopwatch stopwatch;

    for (cl_uint index = 0; index < arguments.size(); index++)
      check(setArgument(kernel.handle, index, arguments[index]), "setting a kernel's argument");
    cl_event event = nullptr;
    enqueue("launching a kernel", [&] {
      return cl().clEnqueueNDRangeKernel(queue, kernel.handle, 3, nullptr, items.data(),
                                         grid.groupSize.data(), 0, nullptr, &event);
    });
    launches.emplace_back(event);
    queuedKernel = true;

    // PoCL miscounts references, and aborts, when one kernel runs on several queues at once.
    if (guard || context.isPocl) {
      double kernelSecondsBefore = times.kernelSeconds;
      wait();
      if (guard && context.timesKernels)
        times.buildSeconds +=
            std::max(0.0, stopwatch.seconds() - (times.kernelSeconds - kernelSecondsBefore));
    }
  }

  bool hasQueuedKernel() const override { return queuedKernel; }

  StreamTimes finish() override {
    wait();
    return times;
  }

private:
  /// Whether OpenCL can copy all planes with one command.
  static bool isRegular(const Rectangle &shape) {
    return shape.rowPitch != 0 && shape.planePitch % shape.rowPitch == 0 &&
           shape.planePitch >= shape.rows * shape.rowPitch;
  }

  void readRegular(const Buffer &from, std::size_t offset, void *to, const Rectangle &shape) {
    std::array<std::size_t, 3> origin{offset, 0, 0}, hostOrigin{};
    std::array<std::size_t, 3> region{shape.rowBytes, shape.rows, shape.planes};
    std::size_t planePitch = shape.planes == 1 ? 0 : shape.planePitch;
    copy("copying a rectangle from the device", [&] {
      return cl().clEnqueueReadBufferRect(
          queue, handleOf(from), CL_TRUE, origin.data(), hostOrigin.data(), region.data(),
          shape.rowPitch, planePitch, shape.rowPitch, planePitch, to, 0, nullptr, nullptr);
    });
  }

  cl_int setArgument(cl_kernel kernel, cl_uint index, const KernelArgument &argument) {
    if (const auto *value = std::get_if<std::span<const std::byte>>(&argument))
      return cl().clSetKernelArg(kernel, index, value->size(), value->data());
    const Buffer *buffer = std::get<const Buffer *>(argument);
    if (!buffer)
      return cl().clSetKernelArg(kernel, index, sizeof(cl_mem), nullptr);
    keepUntilDone(*buffer);
    cl_mem memory = handleOf(*buffer);
    return cl().clSetKernelArg(kernel, index, sizeof(cl_mem), static_cast<const void *>(&memory));
  }

  /// Otherwise the pool could hand the memory to another queue while this one still uses it.
  void keepUntilDone(const Buffer &buffer) { memoryInUse.push_back(implementation(buffer).memory); }

  template <class Call> void enqueue(const char *action, Call call) {
    FloatGuard floats;
    hasQueuedWork = true;
    context.buffers.withRoom(action, call);
  }

  template <class Call> void copy(const char *action, Call call) {
    // A failed kernel must be noticed before its output reaches the host, and its time is not the
    // copy's.
    if (!launches.empty())
      wait();
    FloatGuard floats;
    Stopwatch stopwatch;
    enqueue(action, call);
    times.copySeconds += stopwatch.seconds();
  }

  void wait() {
    if (hasQueuedWork)
      check(drain(), "running a kernel");
  }

  cl_int drain() {
    FloatGuard floats;
    cl_int status = cl().clFinish(queue);
    for (const Owned<cl_event> &launch : launches) {
      if (status == CL_SUCCESS)
        status = std::min(CL_SUCCESS, queryValue<cl_int>(cl().clGetEventInfo, launch.get(),
                                                         CL_EVENT_COMMAND_EXECUTION_STATUS));
      if (context.timesKernels)
        times.kernelSeconds += secondsTakenBy(launch.get());
    }
    launches.clear();
    memoryInUse.clear();
    hasQueuedWork = status != CL_SUCCESS;
    return status;
  }

  DriverUse use;
  DeviceContext &context;
  cl_command_queue queue;
  bool hasQueuedWork = false;
  std::vector<Owned<cl_event>> launches;
  std::vector<DeviceMemory> memoryInUse;
  StreamTimes times;
  bool queuedKernel = false;
};

} // namespace

std::unique_ptr<Stream> makeStream(DeviceContext &context) {
  return std::make_unique<OpenClStream>(context);
}

} // namespace tornado::runtime
