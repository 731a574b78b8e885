// Only what is streamed moves at each execution. The rest is sent once, or never.
//
// RUN: %{scratch} && tornado-c++ -std=c++11 -O2 -Wall -Wextra -Werror -pedantic %s -o streams
// RUN: export TORNADO_ZERO_COPY=0 TORNADO_REQUIRE_DEVICE=1 TORNADO_PROFILE=run.json
// RUN: ./streams pipeline
// RUN: %{totals} run.json device_runs=15 host_runs=0 bytes_to_device=24000 bytes_to_host=20000
// RUN: ./streams section
// RUN: %{totals} run.json device_runs=3 host_runs=0 bytes_to_device=4040 bytes_to_host=160
// RUN: ./streams array
// RUN: %{totals} run.json device_runs=2 host_runs=0 bytes_to_device=800 bytes_to_host=800
#include "Inputs/steps.h"

#include <algorithm>

static void pipeline() {
  Cells input = ramp(0), bias = ramp(7), middle = ramp(0), output = ramp(0);
  tornado::TaskSchedule schedule("s0");
  schedule.task("double", scale, middle, input, 2).task("bias", add, middle, bias);
  schedule.task("triple", scale, output, middle, 3).stream_in(input).stream_out(output);
  for (int frame = 1; frame <= 5; ++frame) {
    for (int i = 0; i < 1000; ++i)
      input[i] = frame * (i + 1);
    schedule.execute();
    EXPECT(output == ramp(3 * (2 * frame + 7)));
  }
  EXPECT(middle == ramp(0));
}

static void section() {
  Cells input = ramp(1), output = ramp(0), expected = ramp(0);
  tornado::TaskSchedule schedule("s0");
  schedule.task("double", scale, output, input, 2);
  schedule.stream_in(&input[100], 10).stream_out(&output[100], 20).execute();

  std::fill(input.begin(), input.end(), -1);
  schedule.execute();
  for (int i = 100; i < 120; ++i)
    expected[i] = i < 110 ? -2 : 2 * (i + 1);
  EXPECT(output == expected);

  std::fill(output.begin(), output.end(), 0);
  schedule.clear_streams().execute();
  EXPECT(output == ramp(0));
}

static void negate(int *values, int count) {
#pragma tornado parallel
  for (int i = 0; i < count; ++i)
    values[i] = -values[i];
}

static void array() {
  int values[100] = {};
  tornado::TaskSchedule schedule("s0");
  schedule.task("negate", negate, values, 100).stream_in(values).stream_out(values);
  for (int value = 1; value <= 2; ++value) {
    std::fill(values, values + 100, value);
    schedule.execute();
    EXPECT(std::count(values, values + 100, -value) == 100);
  }
}

int main(int, char **arguments) {
  const std::string name = arguments[1];
  name == "pipeline" ? pipeline() : name == "section" ? section() : array();
}
