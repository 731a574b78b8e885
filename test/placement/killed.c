// A run that is killed leaves its history behind.
//
// RUN: %{scratch} && tornado-cc -O2 --tornado-strict %s -o killed
// RUN: mkdir none && env OCL_ICD_VENDORS=$PWD/none TORNADO_CACHE_DIR=$PWD/cache timeout 300 ./killed \
// RUN:   || test $? = 137
// RUN: ls cache/placement/*.history
#include <glob.h>
#include <signal.h>

enum { N = 1 << 20 };
static float values[N];

int main(void) {
  for (glob_t found; glob("cache/placement/*.history", 0, 0, &found) != 0;) {
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      values[i] = values[i] / 2 + 1;
  }
  raise(SIGKILL);
}
