// A task that writes a file does so when it is executed, and not when it is warmed up.
//
// RUN: %{scratch} && tornado-c++ -O2 %s -o program && %{offloads} ./program
// RUN: test "$(cat journal.txt)" = ran
#include "Inputs/steps.h"

static void addAndRecord(Cells &to, const Cells &from) {
  add(to, from);
  std::FILE *journal = std::fopen("journal.txt", "a");
  std::fputs("ran\n", journal);
  std::fclose(journal);
}

int main() {
  Cells sum = ramp(0), step = ramp(1);
  tornado::TaskSchedule schedule("s0");
  schedule.task("add", addAndRecord, sum, step).stream_out(sum).warm_up().execute();
  EXPECT(sum == ramp(1));
}
