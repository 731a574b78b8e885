#include "Tasks/TaskSchedule.h"

#include "Checks/StreamWatch.h"
#include "Device/DeviceSelection.h"
#include "Support/Messages.h"
#include "Support/Overhead.h"
#include "Support/Settings.h"
#include "Support/Text.h"
#include "Tasks/TaskContext.h"
#include "Tasks/WarmUp.h"
#include "Tasks/Worker.h"

#include <mutex>

namespace tornado::runtime {
namespace {

/// The data of all schedules, held for as long as this lives.
class SharedData {
public:
  SharedData()
      : lock(lockOf(state())), workspace(state().workspace), scheduleCount(state().scheduleCount) {
    workspace.residency.forgetFreed();
    if (StreamWatch *watch = StreamWatch::instance())
      watch->enter();
  }
  ~SharedData() {
    if (StreamWatch *watch = StreamWatch::instance())
      watch->leave(workspace.residency);
  }

private:
  struct State {
    std::mutex mutex;
    Workspace workspace;
    std::size_t scheduleCount = 0;
  };

  static State &state() {
    static State *const instance = new State;
    return *instance;
  }

  static std::mutex &lockOf(State &state) {
    if (Thread::current().task)
      fatal("task '" + Thread::current().task->task +
            "' uses a task schedule, which a task cannot do");
    return state.mutex;
  }

  std::lock_guard<std::mutex> lock;

public:
  Workspace &workspace;
  std::size_t &scheduleCount;
};

constinit std::atomic<std::uint64_t> lastScheduleId = 0;

std::string checkedName(const std::string &name) {
  if (name.empty() || name.find_first_of(".,=") != std::string::npos)
    throw std::invalid_argument(
        "'" + name + "' cannot be a name: it must not be empty, or have '.', ',' or '='");
  return name;
}

void checkDevice(const std::string &request) {
  std::vector<std::string> names{"auto", "gpu", "cpu", "host"};
  if (std::ranges::count(names, request) || selectDevice(devices(), request))
    return;
  for (const Device *device : devices())
    names.push_back(std::to_string(device->info().index));
  throw std::invalid_argument("no device matches '" + request + "'" + suggestion(request, names));
}

} // namespace

TaskSchedule::TaskSchedule(std::string ownName)
    : name(std::move(ownName)), place("schedule '" + checkedName(name) + "'"),
      profile(profileSchedule(name)), scheduleId(++lastScheduleId) {
  ++SharedData().scheduleCount;
}

TaskSchedule::~TaskSchedule() {
  // A task has called `exit`.
  if (Thread::current().task)
    return;
  awaitJob(lastJob);
  SharedData shared;
  shielded([&] {
    shared.workspace.residency.wait(causeOf(""));
    for (const Task &task : tasks)
      shared.workspace.forget(task.scope);
    shared.workspace.residency.endSchedule(scheduleId, --shared.scheduleCount == 0);
  });
}

Task &TaskSchedule::taskNamed(std::string_view taskName) {
  std::vector<std::string> names;
  for (Task &task : tasks)
    if (names.emplace_back(task.scope.task) == taskName)
      return task;
  throw std::invalid_argument(place + " has no task '" + std::string(taskName) + "'" +
                              suggestion(taskName, names));
}

void TaskSchedule::addTask(const std::string &taskName, tornado_task function, void *context) {
  if (!function)
    throw std::invalid_argument("task '" + taskName + "' has no function");
  awaitJob(lastJob);
  auto known = std::ranges::find(tasks, checkedName(taskName),
                                 [](const Task &task) { return task.scope.task; });
  if (known == tasks.end()) {
    tasks.push_back(
        {{name, taskName, &profile, &properties, 0, unsigned(tasks.size())}, function, context});
    return;
  }
  known->function = function;
  known->context = context;
  SharedData().workspace.residency.distrust(scheduleId);
}

void TaskSchedule::applySettings(std::map<std::string, std::string> wanted) {
  PropertySet checked;
  for (const auto &[path, value] : wanted) {
    checked.set(name + '.' + path, value, name + '.' + path);
    if (path == "device" || path.ends_with(".device"))
      checkDevice(lowerCase(trimmed(value)));
  }
  awaitJob(lastJob);
  settings = std::move(wanted);
  properties = std::move(checked);
  for (Task &task : tasks)
    ++task.scope.version;
}

void TaskSchedule::set(std::string_view path, const std::string &value) {
  if (path.starts_with(name + '.') &&
      std::ranges::count(tasks, name, [](const Task &task) { return task.scope.task; }) == 0)
    path.remove_prefix(name.size() + 1);
  if (std::size_t dot = path.find('.'); dot != std::string_view::npos)
    taskNamed(path.substr(0, dot));
  std::map<std::string, std::string> wanted = settings;
  wanted[std::string(path)] = value;
  applySettings(std::move(wanted));
}

void TaskSchedule::map(const char *taskName, const std::string &device) {
  std::map<std::string, std::string> wanted = settings;
  if (!taskName)
    std::erase_if(wanted, [](const auto &setting) { return setting.first.ends_with(".device"); });
  wanted[taskName ? taskNamed(taskName).scope.task + ".device" : "device"] = device;
  applySettings(std::move(wanted));
}

void TaskSchedule::invalidate(ByteRange bytes) {
  awaitAllJobs();
  shielded([&] { SharedData().workspace.residency.discard(bytes); });
}

void TaskSchedule::fetch(ByteRange bytes) {
  awaitAllJobs();
  RuntimeTime inside;
  shielded([&] { SharedData().workspace.residency.read(bytes, causeOf("it is fetched")); });
}

void TaskSchedule::warmUp() {
  awaitAllJobs();
  RuntimeTime inside;
  SharedData shared;
  for (const Task &task : tasks)
    buildAhead(task, shared.workspace);
}

bool TaskSchedule::runTask(Task &task, Workspace &workspace) {
  TaskContext context(workspace, task.scope, nullptr);
  if (int status = task.function(task.context)) {
    failure = "task '" + task.scope.task + "' of " + place + " failed with status " +
              std::to_string(status);
    return false;
  }
  if (!context.sawGuardedCode() && !std::exchange(task.hasWarned, true))
    warn("task '" + task.scope.task + "' of " + place +
         " ran no code that Tornado compiled with marked loops, so it sees only what has been "
         "streamed out");
  return true;
}

void TaskSchedule::run(const CacheHints &moved) {
  if (!failure.empty())
    return;
  SharedData shared;
  Residency &residency = shared.workspace.residency;
  residency.scheduleId = scheduleId;
  recordExecution(profile);
  if (runtime::settings().logPlan)
    logLine("plan of " + place);
  shielded([&] { residency.expire(IntervalSet(moved.in)); });
  if (StreamWatch *watch = StreamWatch::instance())
    watch->forgetDropped(residency);
  bool isDone =
      std::ranges::all_of(tasks, [&](Task &task) { return runTask(task, shared.workspace); });
  shielded([&] {
    RuntimeTime inside;
    if (isDone)
      for (ByteRange bytes : moved.out)
        residency.read(bytes, causeOf("it is streamed out"));
    residency.start();
  });
}

void TaskSchedule::execute() {
  awaitAllJobs();
  run(streams);
  wait();
}

void TaskSchedule::submit() {
  lastJob = submitJob([this, moved = streams] {
    try {
      run(moved);
    } catch (const std::exception &error) {
      failure = error.what();
    }
  });
}

void TaskSchedule::wait() {
  awaitJob(lastJob);
  RuntimeTime inside;
  shielded([&] { SharedData().workspace.residency.wait(causeOf("")); });
  if (!failure.empty())
    throw std::invalid_argument(std::exchange(failure, ""));
}

} // namespace tornado::runtime
