// What a task throws ends its execution and reaches the caller. The schedule can go on afterwards.
//
// RUN: %{scratch} && tornado-c++ -O2 %s -o exceptions
// RUN: export TORNADO_ZERO_COPY=0 TORNADO_REQUIRE_DEVICE=1 TORNADO_PROFILE=run.json
// RUN: ./exceptions && %{totals} run.json device_runs=7 host_runs=1
#include "Inputs/steps.h"

struct Refusal {
  int code;
};

template <class Action> static int codeThrownBy(Action action) {
  try {
    action();
  } catch (const Refusal &refusal) {
    return refusal.code;
  }
  return 0;
}

static void addOrRefuse(Cells &to, const Cells &from, const int &code) {
  add(to, from);
  if (code)
    throw Refusal{code};
}

static void fromHostCode() {
  Cells sum = ramp(0), step = ramp(1), output = ramp(0);
  int code = 3;
  tornado::TaskSchedule schedule("s0");
  schedule.task("add", addOrRefuse, sum, step, std::cref(code));
  schedule.task("scale", scale, output, sum, 10).stream_out(output);
  EXPECT(codeThrownBy([&] { schedule.execute(); }) == 3);
  EXPECT(output == ramp(0));
  schedule.fetch(sum);
  EXPECT(sum == ramp(1));

  // The executions behind a failed one are dropped.
  code = 4;
  schedule.submit().submit().submit();
  EXPECT(codeThrownBy([&] { schedule.wait(); }) == 4);
  EXPECT(codeThrownBy([&] { schedule.wait(); }) == 0);

  code = 0;
  schedule.execute();
  EXPECT(output == ramp(30));
}

static void limit(Cells &cells, int most) {
#pragma tornado parallel
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (cells[i] > most)
      throw Refusal{cells[i]};
    cells[i] = -cells[i];
  }
}

static void fromMarkedLoop() {
  Cells input = ramp(1), cells = ramp(0);
  tornado::TaskSchedule schedule("s1");
  schedule.task("scale", scale, cells, input, 2).task("limit", limit, cells, 2000);
  schedule.stream_out(cells).execute();
  EXPECT(cells == ramp(-2));
  schedule.task("scale", scale, cells, input, 3);
  EXPECT(codeThrownBy([&] { schedule.execute(); }) == 2001);
}

int main() {
  fromHostCode();
  fromMarkedLoop();
}
