/* Task schedules: pipelines whose data moves only when the program says so. C++ programs use
 * <tornado/TaskSchedule.h> instead. docs/task-schedules.md has the rules.
 *
 * One thread at a time may use a schedule. Functions that return an int give 0 for success, and
 * otherwise leave a message for tornado_schedule_error. */
#ifndef TORNADO_SCHEDULE_H
#define TORNADO_SCHEDULE_H

#include "runtime.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using): this header is C too. */
typedef struct tornado_schedule tornado_schedule;
/* A result other than 0 ends the execution. */
typedef int (*tornado_task)(void *context);
/* NOLINTEND(modernize-use-using) */

/* Null if the name is empty, or has a full stop, a comma or an equals sign. */
TORNADO_API tornado_schedule *tornado_schedule_create(const char *name);
/* Waits for submitted executions. */
TORNADO_API void tornado_schedule_destroy(tornado_schedule *schedule);
TORNADO_API const char *tornado_schedule_error(const tornado_schedule *schedule);

/* Appends a task, or replaces the one of this name and keeps its place. */
TORNADO_API int tornado_schedule_task(tornado_schedule *schedule, const char *name,
                                      tornado_task task, void *context);

/* Each execution takes these bytes from the host before it starts, or gives them to the host when
 * it ends. */
TORNADO_API void tornado_schedule_stream_in(tornado_schedule *schedule, const void *data,
                                            size_t bytes);
TORNADO_API void tornado_schedule_stream_out(tornado_schedule *schedule, void *data, size_t bytes);
TORNADO_API void tornado_schedule_clear_streams(tornado_schedule *schedule);

/* Once, after all submitted executions: drops the devices' copies, or brings the host's up to date.
 */
TORNADO_API void tornado_schedule_invalidate(tornado_schedule *schedule, const void *data,
                                             size_t bytes);
TORNADO_API void tornado_schedule_fetch(tornado_schedule *schedule, void *data, size_t bytes);

/* `path` is `key` or `task.key`, as in TORNADO_SET, which overrides it. */
TORNADO_API int tornado_schedule_set(tornado_schedule *schedule, const char *path,
                                     const char *value);
/* `device` is as in TORNADO_DEVICE. A null `task` stands for all. */
TORNADO_API int tornado_schedule_map(tornado_schedule *schedule, const char *task,
                                     const char *device);

/* Builds the kernels that an execution would, and changes nothing else. */
TORNADO_API int tornado_schedule_warm_up(tornado_schedule *schedule);
/* Runs the tasks on the calling thread, and waits for the devices. */
TORNADO_API int tornado_schedule_execute(tornado_schedule *schedule);
/* Has another thread run them. All schedules' executions start in the order of their submission. */
TORNADO_API int tornado_schedule_submit(tornado_schedule *schedule);
TORNADO_API int tornado_schedule_wait(tornado_schedule *schedule);

/* The devices, in the order of `tornado devices`. The name is null past the last. */
TORNADO_API unsigned tornado_device_count(void);
TORNADO_API const char *tornado_device_name(unsigned index);

#ifdef __cplusplus
}
#endif

#endif
