// A task that is given other arguments keeps its place and its kernel.
//
// RUN: %{scratch} && tornado-c++ -O2 %s -o rebinding
// RUN: export TORNADO_ZERO_COPY=0 TORNADO_REQUIRE_DEVICE=1 TORNADO_PROFILE=run.json
// RUN: env TORNADO_CACHE_DIR=%t/once ./rebinding 1
// RUN: %{totals} run.json device_runs=2 host_runs=0 kernel_builds=2
// RUN: env TORNADO_CACHE_DIR=%t/often ./rebinding 6
// RUN: %{totals} run.json device_runs=12 host_runs=0 kernel_builds=2
#include "Inputs/steps.h"

int main(int, char **arguments) {
  std::vector<Cells> inputs, outputs;
  for (int round = 0; round < std::atoi(arguments[1]); ++round) {
    inputs.push_back(ramp(round + 1, 1000 + 333 * round));
    outputs.push_back(ramp(0, inputs.back().size()));
  }
  tornado::TaskSchedule schedule("s0");
  schedule.task("scale", scale, outputs[0], inputs[0], 0).task("add", add, outputs[0], inputs[0]);
  for (int round = 0; round < int(inputs.size()); ++round) {
    Cells &input = inputs[round], &output = outputs[round];
    schedule.task("add", add, output, input).task("scale", scale, output, input, round + 2);
    schedule.clear_streams().stream_out(output).execute();
    EXPECT(output == ramp((round + 1) * (round + 3), input.size()));
  }
}
