// One run of a hand-written kernel or of a native call, which stands among marked loops as one of
// them. It has no version for the host, so whatever would be a fallback ends the program.
#include "Checks/Verdicts.h"
#include "Guards/Frame.h"
#include "HandWritten/Programs.h"
#include "Host/Handlers.h"
#include "OpenClTasks/TaskArguments.h"
#include "OpenClTasks/TaskSite.h"
#include "Support/Encoding.h"
#include "Support/ForkSafeMutex.h"
#include "Support/Lazy.h"
#include "Support/Messages.h"
#include "Support/Overhead.h"
#include "Support/Settings.h"

#include <set>

namespace tornado::runtime {
namespace {

/// What does not change between the runs of a task.
struct TaskDefinition {
  std::string name;
  /// Null for a native call.
  const ProgramText *program = nullptr;
  std::string options;

  auto operator<=>(const TaskDefinition &) const = default;
};

/// Equal tasks share one, so a program may make and destroy them as often as it likes.
const TaskDefinition &definitionOf(const tornado_opencl_task &task) {
  std::atomic_ref<void *> state(*task.state);
  if (void *known = state.load(std::memory_order_acquire))
    return *static_cast<const TaskDefinition *>(known);

  const tornado_opencl_source &source = task.source;
  TaskDefinition made{task.name, nullptr, source.options ? source.options : ""};
  if (!task.function) {
    if (!source.bytes || source.size == 0)
      throw std::invalid_argument("its source is empty");
    std::string bytes(source.bytes, source.size);
    made.program = source.is_file ? &programInFile(bytes, source.is_binary)
                                  : &programOf(std::move(bytes), source.is_binary);
  }
  static constinit ForkSafeMutex mutex;
  static constinit Lazy<std::set<TaskDefinition>> all;
  std::lock_guard lock(mutex);
  const TaskDefinition &kept =
      *all.get([] { return std::set<TaskDefinition>(); }).insert(std::move(made)).first;
  state.store(const_cast<TaskDefinition *>(&kept), std::memory_order_release);
  return kept;
}

class TaskCall {
public:
  TaskCall(const tornado_opencl_task &task, const PendingLaunch &launch, Thread &thread)
      : task(task), launch(launch), thread(thread), workspace(*thread.workspace),
        definition(definitionOf(task)),
        site(siteOfTask(workspace, {&definition, launch.file, launch.line}, definition.name,
                        thread.scope())),
        cause{site.account, launch.file, launch.line, "the task needs it"} {
    workspace.cause = cause.because("the task's launch depends on it");
  }

  void run(std::span<const tornado_argument> given, const GuardedCaller &guardedCaller) {
    RuntimeTime inside;
    // A driver changes the process, and must not do so on two threads at once.
    workspace.background.wait();
    Device &device = chosenDevice();
    const Scope *scope = thread.scope();
    unsigned position = scope && !scope->task.empty() ? scope->position : launch.line;
    Queue &queue = workspace.residency.queue(device, queueNumberFor(site.properties, position));
    if (definition.program && !site.kernel)
      site.kernel.emplace(queue, device.info(), *definition.program,
                          definition.options + ' ' + site.properties.buildOptions, definition.name,
                          site.account);

    TaskArguments arguments(given, launch.extents, site.kernel ? &*site.kernel : nullptr,
                            workspace);
    if (site.kernel)
      site.kernel->check(launch.grid, arguments.localBytes);
    // A library's vector loads need more alignment than the host's arrays have.
    bool mayWorkInPlace = site.kernel && worksInPlace(device.info());
    DeviceArrays buffers(std::move(arguments.arrays), {workspace.residency, device, queue,
                                                       site.properties, mayWorkInPlace, cause});
    log(device.info(), buffers);
    if (site.kernel)
      site.kernel->run(queue, arguments.on(buffers), launch.grid, site.account);
    else
      callNative(queue, arguments.on(buffers));
    buffers.finish([&](ByteRange bytes) { return guardedCaller.covers(bytes); });
    recordDeviceRun(site.account, device.info().label);
    if (settings().checks.any())
      reportGap(settings().checks, "task " + inQuotes(definition.name), "only loops are checked");
  }

private:
  Device &chosenDevice() {
    const Properties &properties = site.properties;
    if (!site.choice)
      site.choice = properties.device == "host"
                        ? DeviceChoice{nullptr, properties.deviceOrigin + " asks for the host"}
                        : chooseDevice(properties.device, properties.deviceOrigin);
    if (!site.choice->device)
      throw std::invalid_argument("it can run only on an OpenCL device, and " +
                                  site.choice->whyNone);
    return *site.choice->device;
  }

  void log(const DeviceInfo &device, DeviceArrays &buffers) const {
    if (!settings().logKernels && !settings().logPlan)
      return;
    std::string text = (site.kernel ? "kernel " : "call ") + inQuotes(definition.name) + " (" +
                       launch.file + ':' + std::to_string(launch.line) + ')';
    if (settings().logKernels)
      logLine(text + " runs on " + device.label +
              (site.kernel ? " as " + describe(launch.grid) : ""));
    buffers.logLaunch(text);
  }

  void callNative(Queue &queue, const std::vector<KernelArgument> &arguments) {
    std::vector<const Buffer *> buffers;
    for (const KernelArgument &argument : arguments)
      if (const auto *buffer = std::get_if<const Buffer *>(&argument); buffer && *buffer)
        buffers.push_back(*buffer);

    bool isFirst = !std::exchange(site.hasRun, true);
    queue.lend(buffers, isFirst, site.account, [&](const NativeHandles &handles) {
      void *const noBuffer = nullptr;
      void *const *nextBuffer = handles.buffers.data();
      std::vector<const void *> values;
      values.reserve(arguments.size());
      for (const KernelArgument &argument : arguments)
        if (const auto *buffer = std::get_if<const Buffer *>(&argument))
          values.push_back(static_cast<const void *>(*buffer ? nextBuffer++ : &noBuffer));
        else
          values.push_back(std::get<std::span<const std::byte>>(argument).data());

      tornado_opencl_queue native{static_cast<_cl_context *>(handles.context),
                                  static_cast<_cl_device_id *>(handles.device),
                                  static_cast<_cl_command_queue *>(handles.queue)};
      std::uint64_t callsBefore = thread.calls;
      CodeOwner owner(CodeOwner::Program);
      int status = task.function(&native, values.data(), task.context);
      // They have moved the data from under it.
      if (thread.calls != callsBefore)
        throw std::invalid_argument("its function ran code that has marked loops or launches");
      if (status != 0)
        throw DeviceError("its function failed with status " + std::to_string(status));
    });
  }

  const tornado_opencl_task &task;
  const PendingLaunch &launch;
  Thread &thread;
  Workspace &workspace;
  const TaskDefinition &definition;
  TaskSite &site;
  Cause cause;
};

} // namespace
} // namespace tornado::runtime

void tornado_run_opencl(const tornado_opencl_task *task, const tornado_argument *arguments,
                        size_t count) {
  using namespace tornado::runtime;
  tornado_frame frame{};
  shielded([&] {
    // A copy, in case a native function launches something too.
    const PendingLaunch launch = takeLaunch(task->name);
    Thread &thread = Thread::current();
    OutsideTeam outside(thread);
    // After many tiny loops, guards stop handing out the tokens that let this task's data stay.
    thread.launcher.quiet.end();
    if (thread.token.kind == Token::Kind::None)
      thread.launcher.quiet.regret();

    const GuardedCaller &guardedCaller = enterAsCallee(frame);
    examineHandlers(thread.workspace->residency.empty());
    try {
      if (!thread.dryRun && std::ranges::count(launch.grid.groups, 0) == 0)
        TaskCall(*task, launch, thread).run({arguments, count}, guardedCaller);
    } catch (const std::exception &error) {
      dataIsLost(std::string(launch.file) + ':' + std::to_string(launch.line) + ": " +
                     (task->function ? "call " : "kernel ") + inQuotes(task->name) + " cannot run",
                 error);
    }
    tornado_leave(&frame);
  });
}
