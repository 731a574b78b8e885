// RUN: %{scratch} && tornado-c++ -O2 -pthread %s -o submit
// RUN: export TORNADO_ZERO_COPY=0 TORNADO_REQUIRE_DEVICE=1 TORNADO_PROFILE=run.json
//
// The host goes on while a task cannot, and executions keep their order across schedules.
// RUN: for mode in blocking in-order out-of-order; do \
// RUN:   TORNADO_SET=mode=$mode timeout 120 ./submit wait && %{totals} run.json device_runs=12 \
// RUN:     host_runs=0 bytes_to_device=8000 bytes_to_host=4000 || exit 1; \
// RUN: done
//
// A schedule's destructor waits for its work.
// RUN: timeout 120 ./submit return
// RUN: %{totals} run.json device_runs=20 host_runs=0 bytes_to_host=80000
#include "Inputs/steps.h"

#include <future>

static void waitForBoth() {
  Cells sum = ramp(1), other = ramp(0);
  std::promise<void> gate;
  std::shared_future<void> opened = gate.get_future();
  tornado::TaskSchedule blocked("blocked"), forth("forth"), back("back");
  blocked.task("gate", [&] { opened.wait(); }).submit();
  forth.task("add", add, other, sum);
  back.task("add", add, sum, other);
  int expectedSum = 1, expectedOther = 0;
  for (int round = 0; round < 3; ++round) {
    forth.submit().submit();
    back.submit().submit();
    expectedOther += 2 * expectedSum;
    expectedSum += 2 * expectedOther;
  }
  gate.set_value();
  back.wait().fetch(sum);
  EXPECT(sum == ramp(expectedSum));
}

int main(int, char **arguments) {
  const std::string name = arguments[1];
  if (name == "wait") {
    waitForBoth();
    return 0;
  }
  Cells sum = ramp(0), step = ramp(1);
  tornado::TaskSchedule schedule("s0");
  schedule.task("add", add, sum, step).stream_out(sum);
  for (int count = 0; count < 20; ++count)
    schedule.submit();
}
