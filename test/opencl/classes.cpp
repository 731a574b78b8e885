// Hand-written kernels and native calls from C++, in guarded functions and in task schedules.
//
// RUN: %{scratch} && tornado-c++ -std=c++11 -O1 %{strict} %s -o classes -lOpenCL -pthread
// RUN: clang++-19 -std=c++20 %{strict} -I%{build}/include -fsyntax-only -Wno-unknown-pragmas %s
// RUN: ./classes chain && ./classes threads
//
// RUN: export TORNADO_ZERO_COPY=0 TORNADO_PROFILE=run.json
// RUN: ./classes chain
// RUN: %{totals} run.json device_runs=9 host_runs=0 bytes_to_device=1024 bytes_to_host=4
// RUN: tornado report run.json | FileCheck %s
// RUN: ./classes threads && %{totals} run.json device_runs=40
//
// Only what is streamed moves at each execution, also between two devices.
// RUN: ./classes schedule
// RUN: %{totals} run.json device_runs=9 host_runs=0 bytes_to_device=4096 bytes_to_host=3072
// RUN: env POCL_DEVICES="pthread pthread" TORNADO_SET=s0.copy.device=1 ./classes schedule
// RUN: %{totals} run.json device_runs=9 host_runs=0 bytes_to_device=10240 bytes_to_host=9216
//
// CHECK-DAG: add_scaled{{.*}}classes.cpp
// CHECK-DAG: duplicate{{.*}}classes.cpp
#include "../Inputs/expect.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <thread>
#include <tornado/TaskSchedule.h>
#include <tornado/opencl.h>

using Cells = std::vector<int>;
const size_t count = 256;

static const char *const source = R"(
kernel void add_scaled(global int *to, global const int *from) {
  to[get_global_id(0)] += FACTOR * from[get_global_id(0)];
})";

static const tornado::OpenClKernel<int *, const int *>
    addScaled("add_scaled", tornado_with_options(tornado_opencl_text(source), "-DFACTOR=3"));

static const tornado::OpenClCall<int *, const int *, size_t>
    duplicate("duplicate", [](const tornado_opencl_queue *on, cl_mem to, cl_mem from, size_t n) {
      return clEnqueueCopyBuffer(on->queue, from, to, 0, 0, n * sizeof(int), 0, nullptr, nullptr);
    });

static void add(Cells &to, const Cells &from) {
  TORNADO_LAUNCH(tornado_1d(to.size()), tornado_1d(32), addScaled(to, from));
}

static void copy(Cells &to, const Cells &from) {
  TORNADO_CALL(duplicate(tornado_out(to.data(), to.size()), from, to.size()));
}

static void increment(Cells &cells) {
#pragma tornado parallel
  for (size_t i = 0; i < cells.size(); ++i)
    ++cells[i];
}

static void chain() {
  Cells cells(count, 1), other(count);
  for (int step = 0; step < 3; ++step) {
    copy(other, cells);
    add(cells, other);
    increment(cells);
  }
  EXPECT(cells[7] == 85);
}

/// Each thread has a half of the array.
static void threads() {
  Cells shared(count);
  auto work = [&shared](size_t first) {
    Cells mask(count);
    std::fill_n(&mask[first], count / 2, 1);
    Cells own(count);
    for (int step = 0; step < 10; ++step) {
      add(own, mask);
      TORNADO_LAUNCH(tornado_1d(count / 2), tornado_1d(32),
                     addScaled(tornado_inout(&shared[first], count / 2),
                               tornado_in(&own[first], count / 2)));
    }
  };
  std::thread other(work, count / 2);
  work(0);
  other.join();
  EXPECT(shared == Cells(count, 9 * 55));
}

static void schedule() {
  Cells input(count), middle(count), sum(count);
  tornado::TaskSchedule s0("s0");
  s0.task("increment", increment, input).task("copy", copy, middle, input);
  s0.task("add", add, sum, middle).stream_in(input).stream_out(sum).warm_up();
  for (int frame = 1; frame <= 3; ++frame) {
    input.assign(count, frame);
    s0.execute();
  }
  EXPECT(sum == Cells(count, 3 * (2 + 3 + 4)));
}

int main(int, char **arguments) {
  const std::string name = arguments[1];
  name == "chain" ? chain() : name == "threads" ? threads() : schedule();
}
