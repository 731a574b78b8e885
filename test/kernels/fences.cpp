// An atomic operation that orders accesses has fences that reach all groups, and a relaxed one has
// none. Waiting for another work-item keeps a kernel on the host, as does an `omp atomic` with an order.
// RUN: tornado translate --emit=opencl %s -o - 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WAITS < %t
// RUN: sed 's/atomic capture/& seq_cst/' %S/../cases/nests/teams-pass-results-on.c > %t.c
// RUN: tornado-cc --tornado-from=openmp -fopenmp -c %t.c -o %t.o 2>&1 | FileCheck %s --check-prefix=ORDER
// RUN: sed 's/^enum /#pragma omp requires atomic_default_mem_order(seq_cst)\n&/' %S/../cases/nests/teams-pass-results-on.c > %t.c
// RUN: tornado-cc --tornado-from=openmp -fopenmp -c %t.c -o %t.o 2>&1 | FileCheck %s --check-prefix=ORDER
// ORDER: warning: loop 'add_up' stays on the host: Tornado has no meaning for this pragma
#include <tornado/kernel.h>

// CHECK-LABEL: // publish,
// CHECK: parts{{.*}} = 7;
// CHECK: FENCE_FOR_ALL_GROUPS;
// CHECK: FENCE_FOR_ALL_GROUPS;
#pragma tornado kernel
void publish(int *parts, int *finished) {
  parts[tornado_global_id(0)] = 7;
  __atomic_fetch_add(finished, 1, __ATOMIC_RELEASE);
}

// CHECK-LABEL: // count,
// CHECK-NOT: FENCE_FOR_ALL_GROUPS;
#pragma tornado kernel
void count(int *finished) { __atomic_fetch_add(finished, 1, __ATOMIC_RELAXED); }

// WAITS: warning: kernel 'await' stays on the host: it waits here for another thread
#pragma tornado kernel
void await(const volatile int *finished, int *out) {
  while (*finished == 0) {
  }
  out[tornado_global_id(0)] = 1;
}

void launchAll(int *parts, int *finished) {
  TORNADO_LAUNCH(tornado_1d(64), tornado_1d(16), publish(parts, finished));
  TORNADO_LAUNCH(tornado_1d(64), tornado_1d(16), count(finished));
  TORNADO_LAUNCH(tornado_1d(64), tornado_1d(16), await(finished, parts));
}
