// Under a limit that a driver would abort at, loops run on the host. A generous one changes nothing.
//
// UNSUPPORTED: sanitize-address, sanitize-thread
// RUN: %{scratch} && tornado-cc %s -o limited && export TORNADO_CACHE_DIR=%t POCL_CACHE_DIR=%t
// RUN: (ulimit -v 60000 && ./limited) 2>&1 | grep 'limit on memory'
// RUN: (ulimit -v 600000 && ./limited) 2>&1 | grep 'limit on memory'
// RUN: (ulimit -d 100000 && ./limited) 2>&1 | grep 'limit on memory'
// RUN: (ulimit -n 12 && ./limited) 2>&1 | grep 'limit on open files'
// RUN: (ulimit -f 2 && ./limited) 2>&1 | grep 'limit on the size of files'
// RUN: (ulimit -s 64 && TORNADO_REQUIRE_DEVICE=1 ./limited)
// RUN: (ulimit -v 1000000000 && %{offloads} ./limited)
// RUN: ./limited late 2>&1 | grep "'sum' .* limit on memory"
#include "Inputs/work.h"
#include <sys/resource.h>

static long sum(long count) {
  long total = 0;
#pragma tornado parallel
  for (long i = 0; i < count; i++)
    total += i;
  return total;
}

int main(int argc, char **argv) {
  if (!work(1))
    return 1;
  if (argc > 1)
    setrlimit(RLIMIT_AS, &(struct rlimit){100 << 20, 100 << 20});
  return sum(1000) != 499500;
}
