#ifndef TORNADO_RUNTIME_TASKS_TASKSCHEDULE_H
#define TORNADO_RUNTIME_TASKS_TASKSCHEDULE_H

#include "Launch/Workspace.h"
#include "tornado/schedule.h"

#include <deque>

namespace tornado::runtime {

struct Task {
  Scope scope;
  tornado_task function = nullptr;
  void *context = nullptr;
  bool hasWarned = false;
};

/// Tasks run one after another on one thread, which only queues their kernels. The order among
/// kernels and copies follows from what each touches. Members throw std::invalid_argument.
class TaskSchedule {
public:
  struct CacheHints {
    std::vector<ByteRange> in, out;
  };

  explicit TaskSchedule(std::string name);
  ~TaskSchedule();
  TaskSchedule(const TaskSchedule &) = delete;
  TaskSchedule &operator=(const TaskSchedule &) = delete;

  void addTask(const std::string &taskName, tornado_task function, void *context);
  void set(std::string_view path, const std::string &value);
  /// For all tasks if the name is null.
  void map(const char *taskName, const std::string &device);

  void invalidate(ByteRange bytes);
  void fetch(ByteRange bytes);

  void warmUp();
  void execute();
  void submit();
  void wait();

  CacheHints streams;
  std::string lastError;

private:
  Task &taskNamed(std::string_view taskName);
  void applySettings(std::map<std::string, std::string> wanted);
  void run(const CacheHints &moved);
  bool runTask(Task &task, Workspace &workspace);
  Cause causeOf(const char *phrase) const { return {{nullptr, &profile}, place, 0, phrase}; }

  std::string name, place;
  ScheduleProfile &profile;
  std::uint64_t scheduleId, lastJob = 0;
  std::deque<Task> tasks;
  /// By their paths after the schedule's name.
  std::map<std::string, std::string> settings;
  PropertySet properties;
  /// Of an execution that nobody has waited for yet.
  std::string failure;
};

} // namespace tornado::runtime

#endif
