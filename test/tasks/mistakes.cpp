// A bad name, key or value throws, and leaves the schedule as it was.
//
// RUN: %{scratch} && tornado-c++ -O2 %s -o mistakes
// RUN: %{offloads} ./mistakes | FileCheck %s
#include "Inputs/steps.h"

int main() {
  Cells sum = ramp(0), step = ramp(1);
  tornado::TaskSchedule schedule("s0");
  schedule.task("smooth", add, sum, step).stream_out(sum);

  // CHECK: '' cannot name a schedule
  REFUSED(tornado::TaskSchedule(""))
  // CHECK-NEXT: 'a.b' cannot name a schedule
  REFUSED(tornado::TaskSchedule("a.b"))
  // CHECK-NEXT: 'x=y' cannot be a name: it must not be empty, or have '.', ',' or '='
  REFUSED(schedule.task("x=y", add, sum, step))
  // CHECK-NEXT: schedule 's0' has no task 'smoth'; did you mean 'smooth'?
  REFUSED(schedule.map_to("smoth", "host"))
  // CHECK-NEXT: schedule 's0' has no task 'smoth'; did you mean 'smooth'?
  REFUSED(schedule.set("smoth.local", "16"))
  // CHECK-NEXT: s0.sheme: unknown key 'sheme'; did you mean 'scheme'?
  REFUSED(schedule.set("sheme", "fine"))
  // CHECK-NEXT: 'course' is not a valid value of 'scheme'; did you mean 'coarse'?
  REFUSED(schedule.set("smooth.scheme", "course"))
  // CHECK-NEXT: 'out-of-ordre' is not a valid value of 'mode'; did you mean 'out-of-order'?
  REFUSED(schedule.set("mode", "out-of-ordre"))
  // CHECK-NEXT: '16y4' is not a valid value of 'local'; expected {{.*}} 16x4
  REFUSED(schedule.set("local", "16y4"))
  // CHECK-NEXT: 'lots' is not a valid value of 'memory_limit'; expected {{.*}} 512MiB
  REFUSED(schedule.set("memory_limit", "lots"))

  schedule.execute();
  EXPECT(sum == ramp(1));
}
