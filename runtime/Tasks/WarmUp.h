#ifndef TORNADO_RUNTIME_TASKS_WARMUP_H
#define TORNADO_RUNTIME_TASKS_WARMUP_H

#include "Tasks/TaskSchedule.h"

namespace tornado::runtime {

/// Builds the kernels that a task will launch. Which variants those are depends on its arguments,
/// so a forked copy of the process rehearses the task with its marked loops skipped, and reports.
void buildAhead(const Task &task, Workspace &workspace);

} // namespace tornado::runtime

#endif
