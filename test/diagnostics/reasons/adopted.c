// RUN: tornado-gcc -fopenmp --tornado-from=openmp -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: not tornado-gcc --tornado-from=cuda -c %s 2>&1 | grep "takes a list of 'openmp', 'openacc' and 'stdpar', not 'cuda'"
// RUN: tornado-gcc --tornado-auto --tornado-strict -DUNMARKED -c %s -o %t.o 2>&1 | count 0
// RUN: tornado-gcc --tornado-auto --tornado-report -DUNMARKED -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=AUTO
#ifdef UNMARKED
void unmarked(int *a, const int *index, int n) {
  // AUTO: [[@LINE+1]]:3: remark: this loop stays on the host: it has too few iterations [tornado-few-iterations]
  for (int i = 0; i < 3; i++)
    a[i] = 0;
  // AUTO: [[@LINE+1]]:3: remark: this loop stays on the host: this subscript of 'a' {{.*}} [tornado-unproved]
  for (int i = 0; i < n; i++)
    a[index[i]] = i;
  // AUTO: [[@LINE+1]]:3: remark: loop 'unmarked' has a kernel, parallel in up to 1 dimension where a launch proves
  for (int i = 0; i < n; i++)
    a[i] = index[i];
}
#else
#include <omp.h>

int wanted(void);

void refused(int *a, int n) {
#pragma omp parallel
  {
    int *own = a + omp_get_thread_num() * n, kept[100];
    // CHECK: [[@LINE+1]]:{{.*}} 'own' depends on the number of the thread {{.*}} [tornado-thread-number]
#pragma omp for
    for (int i = 0; i < n; i++)
      own[i] = i;
#pragma omp for
    for (int i = 0; i < 100; i++)
      // CHECK: [[@LINE+1]]:{{.*}} keeps its part of the results in its own 'kept' [tornado-thread-number]
      kept[i] = a[i];
    a[n] = kept[0];
  }

#pragma omp target map(a[0 : n])
  {
    // CHECK: [[@LINE+1]]:{{.*}} a region that the host compiler offloads itself [tornado-other-construct]
#pragma omp parallel for
    for (int i = 0; i < n; i++)
      a[i] = i;
  }

  // CHECK: [[@LINE+1]]:{{.*}} its 'if' clause has a call{{.*}} [tornado-other-construct]
#pragma omp parallel for if (wanted())
  for (int i = 0; i < n; i++)
    a[i] = i;

  int table[4] = {0};
  // CHECK: [[@LINE+1]]:{{.*}} may change each thread's copy of 'table' [tornado-other-construct]
#pragma omp parallel for firstprivate(table)
  for (int i = 0; i < n; i++)
    a[i] = table[i % 4] = i;

  // CHECK: [[@LINE+1]]:{{.*}} 'ordered' clause {{.*}} [tornado-dependence]
#pragma omp parallel for ordered
  for (int i = 0; i < n; i++) {
#pragma omp ordered
    a[a[i] % n] = i;
  }
}
#endif
