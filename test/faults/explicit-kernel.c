// The host emulates the groups of an explicit kernel that the device fails to run.
//
// RUN: %{scratch} && tornado-cc -O1 --tornado-strict %s -o kernel
// RUN: env %{gpu} %{sweep} --fail 'Create|Build|Enqueue|Finish' --may-lose 'lost|late|Finish|Read' \
// RUN:   ./kernel | grep 'clEnqueueNDRangeKernel refused: 2 right'
//
// RUN: env FAULTY_POSE=small-groups TORNADO_PROFILE=profile.json ./kernel | grep -x '28 220'
// RUN: %{totals} profile.json device_runs=0 host_runs=2
#include <stdio.h>
#include <tornado/kernel.h>

enum { GROUP = 8, COUNT = 4 * GROUP };

#pragma tornado kernel
static void add_mirror_image(int *values) {
  TORNADO_LOCAL int shared[GROUP];
  const int lane = tornado_local_id(0);
  shared[lane] = values[tornado_global_id(0)];
  tornado_barrier();
  values[tornado_global_id(0)] += shared[GROUP - 1 - lane];
}

int main(void) {
  static int values[COUNT];
  for (int i = 0; i < COUNT; i++)
    values[i] = 2 * i;
  for (int round = 0; round < 2; round++)
    TORNADO_LAUNCH(tornado_1d(COUNT), tornado_1d(GROUP), add_mirror_image(values));
  printf("%d %d\n", values[0], values[COUNT - 1]);
}
