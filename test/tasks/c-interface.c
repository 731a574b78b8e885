// RUN: %{scratch} && tornado-cc -std=c99 -O2 -Wall -Wextra -Werror -pedantic %s -o program
// RUN: export TORNADO_ZERO_COPY=0 TORNADO_REQUIRE_DEVICE=1 TORNADO_PROFILE=run.json
// RUN: ./program | FileCheck %s
// RUN: %{totals} run.json device_runs=4 host_runs=1 bytes_to_device=16000 bytes_to_host=16000
#include <tornado/schedule.h>

#include <stdio.h>

enum { COUNT = 1000 };

typedef struct {
  int *to, *from, status;
} Job;

static int add(void *context) {
  const Job *job = context;
#pragma tornado parallel
  for (int i = 0; i < COUNT; i++)
    job->to[i] += job->from[i];
  return job->status;
}

static int sum[COUNT], step[COUNT];

static void fill(int *values, int value) {
  for (int i = 0; i < COUNT; i++)
    values[i] = value;
}

static void show(tornado_schedule *schedule, const char *label, int status) {
  printf("%s: %s, %d %d\n", label, status ? tornado_schedule_error(schedule) : "ok", sum[0],
         sum[COUNT - 1]);
}

int main(void) {
  Job job = {sum, step, 0};
  tornado_schedule *s = tornado_schedule_create("s0");
  unsigned devices = tornado_device_count();
  if (!s || tornado_schedule_create("a,b") || tornado_schedule_create(NULL) || devices == 0 ||
      !tornado_device_name(devices - 1) || tornado_device_name(devices))
    return 1;

  // CHECK: no function: task 'add' has no function, 0 0
  // CHECK-NEXT: task: ok, 0 0
  // CHECK-NEXT: set: ok, 0 0
  // CHECK-NEXT: map: schedule 's0' has no task 'ad'; did you mean 'add'?, 0 0
  // CHECK-NEXT: warm up: ok, 0 0
  fill(step, 1);
  show(s, "no function", tornado_schedule_task(s, "add", NULL, NULL));
  show(s, "task", tornado_schedule_task(s, "add", add, &job));
  show(s, "set", tornado_schedule_set(s, "add.scheme", "serial"));
  show(s, "map", tornado_schedule_map(s, "ad", "host"));
  show(s, "warm up", tornado_schedule_warm_up(s));

  // CHECK-NEXT: execute: ok, 1 1
  // CHECK-NEXT: submit: ok, 11 11
  tornado_schedule_stream_in(s, step, sizeof step);
  tornado_schedule_stream_out(s, sum, sizeof sum);
  show(s, "execute", tornado_schedule_execute(s));
  fill(step, 10);
  show(s, "submit", tornado_schedule_submit(s) || tornado_schedule_wait(s));

  // CHECK-NEXT: no streams: ok, 11 11
  // CHECK-NEXT: fetch: ok, 111 111
  tornado_schedule_clear_streams(s);
  fill(step, 100);
  tornado_schedule_invalidate(s, step, sizeof step);
  show(s, "no streams", tornado_schedule_execute(s));
  tornado_schedule_fetch(s, sum, sizeof sum);
  show(s, "fetch", 0);

  // CHECK-NEXT: failure: task 'add' of schedule 's0' failed with status 7, 111 111
  // CHECK-NEXT: host: ok, 311 311
  job.status = 7;
  show(s, "failure", tornado_schedule_execute(s));
  job.status = 0;
  show(s, "host", tornado_schedule_map(s, NULL, "host") || tornado_schedule_execute(s));
  tornado_schedule_destroy(s);
  return 0;
}
