#ifndef TORNADO_RUNTIME_TASKS_TASKCONTEXT_H
#define TORNADO_RUNTIME_TASKS_TASKCONTEXT_H

#include "Guards/Thread.h"

#include <utility>

namespace tornado::runtime {

/// While it lives, the thread's guarded functions leave their data in a schedule's workspace.
class TaskContext {
public:
  TaskContext(Workspace &workspace, const Scope &task, const DryRun *dryRun)
      : thread(Thread::current()), outside(thread), schedules(std::exchange(thread.schedules, {})),
        calls(thread.calls) {
    thread.workspace = &workspace;
    thread.task = &task;
    thread.dryRun = dryRun;
    thread.token = {Token::Kind::Direct,
                    0,
                    nullptr,
                    thread.touches.size(),
                    reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)),
                    nullptr};
  }
  ~TaskContext() {
    thread.workspace = &thread.own;
    thread.task = nullptr;
    thread.dryRun = nullptr;
    thread.token = {};
    thread.schedules = std::move(schedules);
  }
  TaskContext(const TaskContext &) = delete;
  TaskContext &operator=(const TaskContext &) = delete;

  bool sawGuardedCode() const { return thread.calls != calls; }

private:
  Thread &thread;
  OutsideTeam outside;
  std::vector<OpenSchedule> schedules;
  std::uint64_t calls;
};

} // namespace tornado::runtime

#endif
