// Processes that share a cache build a kernel once between them.
//
// RUN: %{scratch} && tornado-cc -O2 --tornado-strict %s -o program
// RUN: for rank in 0 1 2; do \
// RUN:   env TORNADO_CACHE_DIR=$PWD/cache POCL_CACHE_DIR=$PWD/pocl TORNADO_PROFILE=$rank.json ./program & \
// RUN: done; wait
// RUN: for rank in 0 1 2; do %{totals} $rank.json device_runs=1 host_runs=0 || exit 1; done
// RUN: test $(grep -l '"kernel_builds": 1' ?.json | wc -l) = 1
static int values[1000];

int main(void) {
#pragma tornado parallel
  for (int i = 0; i < 1000; i++)
    values[i] = 3 * i;
  return values[999] != 2997;
}
