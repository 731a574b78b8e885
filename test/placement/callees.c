// Calls are not guarded while all loops are tiny. When a large one comes among them, its array
// still gets to stay on the device from call to call.
//
// RUN: tornado-cc -O1 --tornado-strict %s -o %t
// RUN: env TORNADO_SET=large.device=cpu TORNADO_ZERO_COPY=0 TORNADO_PROFILE=%t.json %t \
// RUN:   | grep -x '50 5000 1275'
// RUN: %{holds} %t.json 'device_runs == 50' 'host_runs == 5000' 'bytes_to_device <= 2 * 400000'
#include <stdio.h>

static int many[100000], few[8];

static void tiny(void) {
#pragma tornado parallel
  for (int i = 0; i < 8; i++)
    few[i]++;
}

static int large(void) {
#pragma tornado parallel
  for (int i = 0; i < 100000; i++)
    many[i]++;
  return 0;
}

int main(void) {
  int sum = 0;
  for (int step = 0; step < 50; step++) {
    for (int call = 0; call < 100; call++)
      tiny();
    sum += large();
    sum += many[step];
  }
  printf("%d %d %d\n", many[99999], few[7], sum);
}
