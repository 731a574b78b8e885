// Task schedules for C++11 and later. docs/task-schedules.md has the rules.
#ifndef TORNADO_TASKSCHEDULE_H
#define TORNADO_TASKSCHEDULE_H

#include "schedule.h"

#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace tornado {

/// Members throw std::invalid_argument for a bad name or value. `execute` and `wait` rethrow what a
/// task threw. A member that changes the schedule first waits for its submitted executions.
class TaskSchedule {
public:
  explicit TaskSchedule(const std::string &name)
      : handle(tornado_schedule_create(name.c_str()), tornado_schedule_destroy) {
    if (!handle)
      throw std::invalid_argument(
          "'" + name + "' cannot name a schedule: it must not be empty, or have '.', ',' or '='");
  }
  TaskSchedule(TaskSchedule &&) = default;
  TaskSchedule &operator=(TaskSchedule &&) = delete;

  /// Appends a task, or gives the one of this name another function and other arguments. Named
  /// objects, such as vectors, are referred to. Numbers, pointers and temporaries are copied.
  template <class Function, class... Arguments>
  TaskSchedule &task(const std::string &name, Function &&function, Arguments &&...arguments) {
    std::unique_ptr<Task> added(new Task);
    added->run =
        std::bind(std::forward<Function>(function), keep(std::forward<Arguments>(arguments), 0)...);
    check(tornado_schedule_task(handle.get(), name.c_str(), runTask, added.get()));
    if (tasks[name])
      added->failure = tasks[name]->failure;
    tasks[name] = std::move(added);
    return *this;
  }

  /// Each execution takes the data from the host before it starts. It is an array, a container with
  /// `data()` and `size()`, which may be resized between executions, or a pointer and a count.
  template <class... Data> TaskSchedule &stream_in(Data &&...data) {
    inputs.push_back(locate(std::forward<Data>(data)...));
    return *this;
  }
  /// Each execution gives the data to the host when it ends.
  template <class... Data> TaskSchedule &stream_out(Data &&...data) {
    outputs.push_back(locate(std::forward<Data>(data)...));
    return *this;
  }
  TaskSchedule &clear_streams() {
    inputs.clear();
    outputs.clear();
    return *this;
  }

  /// Says that the host's copy is the current one.
  template <class... Data> TaskSchedule &invalidate(Data &&...data) {
    Bytes bytes = locate(std::forward<Data>(data)...)();
    tornado_schedule_invalidate(handle.get(), bytes.first, bytes.second);
    return *this;
  }
  /// Streams the data out once, now.
  template <class... Data> TaskSchedule &fetch(Data &&...data) {
    Bytes bytes = locate(std::forward<Data>(data)...)();
    tornado_schedule_fetch(handle.get(), bytes.first, bytes.second);
    return *this;
  }

  /// As in `set("mode", "out-of-order")` and `set("t1.local", "16x4")`.
  TaskSchedule &set(const std::string &path, const std::string &value) {
    return check(tornado_schedule_set(handle.get(), path.c_str(), value.c_str()));
  }
  /// The device is `gpu`, `cpu`, `host`, `auto`, an index, or part of a name.
  TaskSchedule &map_all_to(const std::string &device) {
    return check(tornado_schedule_map(handle.get(), nullptr, device.c_str()));
  }
  TaskSchedule &map_to(const std::string &task, const std::string &device) {
    return check(tornado_schedule_map(handle.get(), task.c_str(), device.c_str()));
  }

  TaskSchedule &warm_up() { return check(tornado_schedule_warm_up(handle.get())); }
  TaskSchedule &execute() { return finish(tornado_schedule_execute(withStreams())); }
  /// Returns at once. Until `wait`, the host must leave the tasks' data alone.
  TaskSchedule &submit() { return check(tornado_schedule_submit(withStreams())); }
  TaskSchedule &wait() { return finish(tornado_schedule_wait(handle.get())); }

private:
  using Bytes = std::pair<void *, size_t>;
  using Locator = std::function<Bytes()>;

  struct Task {
    std::function<void()> run;
    std::exception_ptr failure;
  };

  static int runTask(void *context) {
    Task &task = *static_cast<Task *>(context);
    try {
      task.run();
      return 0;
    } catch (...) {
      task.failure = std::current_exception();
      return 1;
    }
  }

  // A copy of a vector would take the task's results with it.
  template <class T, class = typename std::enable_if<std::is_class<T>::value>::type>
  static std::reference_wrapper<T> keep(T &object, int) {
    return std::ref(object);
  }
  template <class T>
  static std::reference_wrapper<T> keep(std::reference_wrapper<T> &reference, int) {
    return reference;
  }
  template <class T> static T &&keep(T &&value, long) { return std::forward<T>(value); }

  template <class T> static Bytes bytesAt(T *first, size_t count) {
    static_assert(std::is_trivially_copyable<T>::value, "stream each inner container by itself");
    return Bytes(const_cast<void *>(static_cast<const void *>(first)), count * sizeof(T));
  }
  template <class T> static Locator locate(T *first, size_t count) {
    return [first, count] { return bytesAt(first, count); };
  }
  template <class T, size_t Count> static Locator locate(T (&array)[Count]) {
    return locate(&array[0], Count);
  }
  template <class Container, class = decltype(std::declval<Container &>().data())>
  static Locator locate(Container &container) {
    return [&container] { return bytesAt(container.data(), container.size()); };
  }

  tornado_schedule *withStreams() {
    tornado_schedule_clear_streams(handle.get());
    for (const Locator &input : inputs)
      tornado_schedule_stream_in(handle.get(), input().first, input().second);
    for (const Locator &output : outputs)
      tornado_schedule_stream_out(handle.get(), output().first, output().second);
    return handle.get();
  }

  TaskSchedule &check(int status) {
    if (status != 0)
      throw std::invalid_argument(tornado_schedule_error(handle.get()));
    return *this;
  }

  TaskSchedule &finish(int status) {
    for (auto &entry : tasks)
      if (std::exception_ptr failure = entry.second->failure) {
        entry.second->failure = nullptr;
        std::rethrow_exception(failure);
      }
    return check(status);
  }

  std::map<std::string, std::unique_ptr<Task>> tasks;
  std::vector<Locator> inputs, outputs;
  // Last, so that it waits for the tasks before they are destroyed.
  std::unique_ptr<tornado_schedule, void (*)(tornado_schedule *)> handle;
};

} // namespace tornado

#endif
