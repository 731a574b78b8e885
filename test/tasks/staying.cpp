// Data stays where it was last written, until it is fetched or invalidated.
//
// RUN: %{scratch} && tornado-c++ -O2 %s -o staying
// RUN: export TORNADO_ZERO_COPY=0 TORNADO_REQUIRE_DEVICE=1 TORNADO_PROFILE=run.json
// RUN: ./staying executions
// RUN: %{totals} run.json device_runs=10 host_runs=0 bytes_to_device=8000 bytes_to_host=4000
// RUN: ./staying schedules
// RUN: %{totals} run.json device_runs=6 host_runs=0 bytes_to_device=8000 bytes_to_host=12000
// RUN: ./staying invalidate
// RUN: %{totals} run.json device_runs=4 host_runs=0 bytes_to_device=16000 bytes_to_host=12000
// RUN: ./staying outlive
// RUN: %{totals} run.json device_runs=2 host_runs=0 bytes_to_device=4000 bytes_to_host=4000
// RUN: env TORNADO_REQUIRE_DEVICE=0 TORNADO_SET=consumer.build_options=-Dkernel=1 ./staying outlive
// RUN: %{totals} run.json device_runs=1 host_runs=1 bytes_to_device=4000 bytes_to_host=4000
// RUN: ./staying peek
// RUN: %{totals} run.json device_runs=2 host_runs=0 bytes_to_device=8000 bytes_to_host=8
// RUN: ./staying destroy
// RUN: %{totals} run.json device_runs=1 host_runs=0 bytes_to_device=8000 bytes_to_host=4000
#include "Inputs/steps.h"

#include <algorithm>

static void executions() {
  Cells sum = ramp(0), step = ramp(1);
  tornado::TaskSchedule schedule("s0");
  schedule.task("add", add, sum, step);
  for (int count = 0; count < 10; ++count)
    schedule.execute();
  EXPECT(sum == ramp(0));
  schedule.fetch(sum).fetch(sum).fetch(step);
  EXPECT(sum == ramp(10));
}

static void schedules() {
  Cells sum = ramp(0), step = ramp(1), output = ramp(0);
  tornado::TaskSchedule producer("producer"), consumer("consumer");
  producer.task("add", add, sum, step);
  consumer.task("scale", scale, output, sum, 5).stream_out(output);
  for (int round = 1; round <= 3; ++round) {
    producer.execute();
    consumer.execute();
    EXPECT(output == ramp(5 * round));
  }
  EXPECT(sum == ramp(0));
}

static void invalidate() {
  Cells sum = ramp(0), step = ramp(1);
  tornado::TaskSchedule schedule("s0");
  schedule.task("add", add, sum, step).execute();

  const Cells larger = ramp(100);
  std::copy(larger.begin(), larger.end(), step.begin());
  schedule.execute().fetch(sum);
  EXPECT(sum == ramp(2));
  schedule.invalidate(step).execute().fetch(sum);
  EXPECT(sum == ramp(102));

  std::fill(sum.begin(), sum.end(), 0);
  schedule.invalidate(sum).execute().fetch(sum);
  EXPECT(sum == ramp(100));
}

static void outlive() {
  Cells input = ramp(1), middle = ramp(0), output = ramp(0);
  tornado::TaskSchedule consumer("consumer");
  tornado::TaskSchedule("producer").task("scale", scale, middle, input, 2).execute();
  consumer.task("scale", scale, output, middle, 3).stream_out(output).execute();
  EXPECT(output == ramp(6));
}

// The host's code in a task sees current values, and moves only what it touches.
static void addAndPeek(Cells &to, const Cells &from, int &first) {
  add(to, from);
  first = to[0];
}

static void peek() {
  Cells sum = ramp(0), step = ramp(1);
  int first = 0;
  tornado::TaskSchedule("s0").task("add", addAndPeek, sum, step, std::ref(first)).execute().execute();
  EXPECT(first == 2);
}

static void destroy() {
  Cells sum = ramp(0), step = ramp(1);
  tornado::TaskSchedule("s0").task("add", add, sum, step).execute();
  EXPECT(sum == ramp(0));
  tornado::TaskSchedule("s1").fetch(sum);
  EXPECT(sum == ramp(1));
}

int main(int, char **arguments) {
  const std::map<std::string, void (*)()> cases = {{"executions", executions},
                                                   {"schedules", schedules},
                                                   {"invalidate", invalidate},
                                                   {"outlive", outlive},
                                                   {"peek", peek},
                                                   {"destroy", destroy}};
  cases.at(arguments[1])();
}
