// An `acc loop` inside `acc serial` keeps its order, unless a launch proves it independent.
// expect: any
// tornado-flags: --tornado-from=openacc
#include <stdio.h>
enum { N = 1 << 20 };
static int parent[N], depth[N];
int main(void) {
  for (int i = 1; i < N; i++) parent[i] = i - 1;
#pragma acc serial copyin(parent) copy(depth)
  {
#pragma acc loop
    for (int i = 1; i < N; i++) depth[i] = depth[parent[i]] + 1;
  }
  printf("%d\n", depth[N - 1]);
  return 0;
}
