// The C interface of task schedules.
#include "Tasks/TaskSchedule.h"

using namespace tornado::runtime;

struct tornado_schedule : TaskSchedule {
  using TaskSchedule::TaskSchedule;
};

namespace {

template <class Action> int attempt(tornado_schedule *schedule, Action action) {
  try {
    action();
    return 0;
  } catch (const std::exception &error) {
    schedule->lastError = error.what();
    return 1;
  }
}

const char *orEmpty(const char *text) { return text ? text : ""; }

} // namespace

tornado_schedule *tornado_schedule_create(const char *name) {
  try {
    return new tornado_schedule(orEmpty(name));
  } catch (const std::exception &) {
    return nullptr;
  }
}

void tornado_schedule_destroy(tornado_schedule *schedule) { delete schedule; }

const char *tornado_schedule_error(const tornado_schedule *schedule) {
  return schedule->lastError.c_str();
}

int tornado_schedule_task(tornado_schedule *schedule, const char *name, tornado_task task,
                          void *context) {
  return attempt(schedule, [&] { schedule->addTask(orEmpty(name), task, context); });
}

void tornado_schedule_stream_in(tornado_schedule *schedule, const void *data, size_t bytes) {
  schedule->streams.in.push_back(bytesOf(data, bytes));
}

void tornado_schedule_stream_out(tornado_schedule *schedule, void *data, size_t bytes) {
  schedule->streams.out.push_back(bytesOf(data, bytes));
}

void tornado_schedule_clear_streams(tornado_schedule *schedule) { schedule->streams = {}; }

void tornado_schedule_invalidate(tornado_schedule *schedule, const void *data, size_t bytes) {
  schedule->invalidate(bytesOf(data, bytes));
}

void tornado_schedule_fetch(tornado_schedule *schedule, void *data, size_t bytes) {
  schedule->fetch(bytesOf(data, bytes));
}

int tornado_schedule_set(tornado_schedule *schedule, const char *path, const char *value) {
  return attempt(schedule, [&] { schedule->set(orEmpty(path), orEmpty(value)); });
}

int tornado_schedule_map(tornado_schedule *schedule, const char *task, const char *device) {
  return attempt(schedule, [&] { schedule->map(task, orEmpty(device)); });
}

int tornado_schedule_warm_up(tornado_schedule *schedule) {
  return attempt(schedule, [&] { schedule->warmUp(); });
}

int tornado_schedule_execute(tornado_schedule *schedule) {
  return attempt(schedule, [&] { schedule->execute(); });
}

int tornado_schedule_submit(tornado_schedule *schedule) {
  return attempt(schedule, [&] { schedule->submit(); });
}

int tornado_schedule_wait(tornado_schedule *schedule) {
  return attempt(schedule, [&] { schedule->wait(); });
}

unsigned tornado_device_count(void) { return devices().size(); }

const char *tornado_device_name(unsigned index) {
  return index < devices().size() ? devices()[index]->info().label.c_str() : nullptr;
}
