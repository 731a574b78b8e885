// Warming up builds every kernel, and leaves no other trace of the tasks.
//
// UBSan needs a pipe, and a task that is being warmed up can open none.
// UNSUPPORTED: sanitize-undefined
//
// RUN: %{scratch} && tornado-c++ -O2 %s -o warm-up
// RUN: export TORNADO_ZERO_COPY=0 TORNADO_REQUIRE_DEVICE=1 TORNADO_PROFILE=run.json
// RUN: env TORNADO_CACHE_DIR=%t/alone ./warm-up 0 > alone.txt 2>&1
// RUN: %{totals} run.json kernel_builds=3 device_runs=0 host_runs=0 bytes_to_device=0
// RUN: FileCheck %s --check-prefix=ALONE --implicit-check-not='{{.}}' < alone.txt
// ALONE: started
// ALONE-NEXT: warm
//
// RUN: env TORNADO_CACHE_DIR=%t/executed ./warm-up 2 > executed.txt 2>&1
// RUN: %{totals} run.json kernel_builds=3 device_runs=6 host_runs=0
// RUN: FileCheck %s --implicit-check-not='{{.}}' < executed.txt
// CHECK: started
// CHECK-NEXT: warm
// CHECK-NEXT: total 1501500
// CHECK-NEXT: total 1501500
#include "Inputs/steps.h"

static int calls;

static void countAndScale(Cells &to, const Cells &from) {
  ++calls;
  scale(to, from, 2);
  add(to, from);
}

static void report(const Cells &cells) {
  long total = 0;
#pragma tornado parallel
  for (std::size_t i = 0; i < cells.size(); ++i)
    total += cells[i];
  std::printf("total %ld\n", total);
  std::fflush(stdout);
}

int main(int, char **arguments) {
  Cells input = ramp(1), output = ramp(9);
  tornado::TaskSchedule schedule("s0");
  schedule.task("scale", countAndScale, output, input).task("report", report, output);
  // It is still in the stream's buffer during the warm-up.
  std::puts("started");
  schedule.stream_out(output).warm_up().fetch(output);
  std::puts("warm");
  EXPECT(calls == 0 && input == ramp(1) && output == ramp(9));

  for (int count = 1; count <= std::atoi(arguments[1]); ++count) {
    schedule.execute();
    EXPECT(calls == count && output == ramp(3));
  }
}
