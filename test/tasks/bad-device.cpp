// A device that does not exist is refused as other values are, and the schedule stays where it was.
//
// RUN: %{scratch} && tornado-c++ -O2 %s -o program
// RUN: %{offloads} ./program | FileCheck %s
#include "Inputs/steps.h"

int main() {
  Cells sum = ramp(0), step = ramp(1);
  tornado::TaskSchedule schedule("s0");
  schedule.task("add", add, sum, step).stream_out(sum);
  // CHECK: no device matches 'hots'{{.*}}did you mean 'host'?
  REFUSED(schedule.map_all_to("hots"))
  // CHECK: no device matches '99'
  REFUSED(schedule.map_to("add", "99"))
  schedule.execute();
  EXPECT(sum == ramp(1));
}
