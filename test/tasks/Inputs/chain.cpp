// Executes two dependent tasks twice. usage: chain [PATH VALUE]..., as for TaskSchedule::set.
#include "steps.h"

int main(int count, char **arguments) {
  Cells input = ramp(1), bias = ramp(5), output = ramp(0);
  tornado::TaskSchedule schedule("s0");
  schedule.task("t0", scale, output, input, 2).task("t1", add, output, bias);
  for (int index = 1; index + 1 < count; index += 2)
    schedule.set(arguments[index], arguments[index + 1]);
  schedule.stream_in(input).stream_out(output).execute().execute();
  EXPECT(output == ramp(7));
}
