// A device's copy ends with the memory that it mirrors, and streams follow a vector's new memory.
//
// RUN: %{scratch} && tornado-c++ -O2 %s -o reallocation
// Freed memory has to be handed out again at once.
// RUN: export ASAN_OPTIONS=quarantine_size_mb=0:thread_local_quarantine_size_kb=0
// RUN: export TORNADO_REQUIRE_DEVICE=1 TORNADO_PROFILE=run.json
// RUN: env TORNADO_ZERO_COPY=0 ./reallocation && %{totals} run.json device_runs=13 host_runs=0
// RUN: env TORNADO_ZERO_COPY=1 ./reallocation && %{totals} run.json device_runs=13 host_runs=0
#include "Inputs/steps.h"

#include <cstdlib>

static void resize() {
  Cells input, output;
  tornado::TaskSchedule schedule("resize");
  schedule.task("scale", scale, output, input, 2).stream_in(input).stream_out(output);
  int slope = 0;
  for (std::size_t count : {1000, 10, 900, 0, 50000, 1001}) {
    const Cells wanted = ramp(++slope, count);
    input.assign(wanted.begin(), wanted.end());
    output.resize(count);
    schedule.execute();
    EXPECT(output == ramp(2 * slope, count));
  }
}

static bool overlaps(const Cells &cells, const int *freed) {
  return std::labs(long(cells.data()) - long(freed)) < long(cells.size() * sizeof(int));
}

// An allocator may hand out other blocks before the one that was freed last.
static Cells rampOver(const int *freed, int slope) {
  std::vector<Cells> tried;
  tried.reserve(1000);
  do
    tried.push_back(ramp(slope));
  while (tried.size() < tried.capacity() && !overlaps(tried.back(), freed));
  return std::move(tried.back());
}

// Nothing is streamed, and the device has the only copy of each sum when it is freed.
static void reuse() {
  Cells sum, step = ramp(1);
  tornado::TaskSchedule schedule("reuse");
  schedule.task("add", add, sum, step);
  const int *previous = nullptr;
  int reuses = 0;
  for (int round = 1; round <= 4; ++round) {
    Cells().swap(sum);
    sum = rampOver(previous, 10 * round);
    reuses += overlaps(sum, previous);
    previous = sum.data();
    schedule.execute().fetch(sum);
    EXPECT(sum == ramp(10 * round + 1));
    schedule.execute();
  }
  EXPECT(reuses > 0);
}

int main() {
  resize();
  reuse();
}
