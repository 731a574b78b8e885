// Submitted work is finished before the program ends, even if a kernel is still being built.
//
// RUN: %{scratch} && tornado-c++ -O2 %s -o program
// RUN: export TORNADO_ZERO_COPY=0 TORNADO_REQUIRE_DEVICE=1 TORNADO_PROFILE=run.json
// RUN: env TORNADO_CACHE_DIR=%t/cold timeout 120 ./program
// RUN: %{totals} run.json device_runs=20 host_runs=0 bytes_to_host=80000
#include "Inputs/steps.h"

#include <unistd.h>

int main() {
  Cells sum = ramp(0), step = ramp(1);
  tornado::TaskSchedule schedule("s0");
  schedule.task("add", add, sum, step).stream_out(sum);
  for (int count = 0; count < 20; ++count)
    schedule.submit();
  // Lets the other thread get into the driver.
  usleep(20000);
  std::exit(0);
}
