// Once the machine is known to have a GPU, a `target` loop that asks for a GPU's teams takes it under
// default settings, however short it is. Other short loops stay on the host.
//
// RUN: %{scratch} && tornado-cc -O1 -fopenmp -foffload=disable --tornado-from=openmp %s -lm -o program
// RUN: export FAULTY_POSE=gpu TORNADO_DEVICE=auto TORNADO_CACHE_DIR=$PWD/cache OMP_NUM_THREADS=1
// RUN: ./program learn
// RUN: env TORNADO_PROFILE=p.json ./program | grep -x 1998
// RUN: %{holds} p.json 'device_runs == 1' 'host_runs == 1'
#include <math.h>
#include <stdio.h>

enum { FEW = 1000, MANY = 1 << 20 };
static double a[FEW], b[FEW], c[MANY];

// It is long enough to have the driver started, and ends early on any machine.
static void learn(void) {
#pragma omp parallel for
  for (int i = 0; i < MANY; i++)
    for (int step = 0; step < 100000; step++) {
      if (c[i] > 2)
        break;
      c[i] = exp(c[i]);
    }
}

int main(int argc, char **argv) {
  (void)argv;
  if (argc > 1) {
    learn();
    return 0;
  }
#pragma omp target teams distribute parallel for num_teams(4) num_threads(256) map(a)
  for (int i = 0; i < FEW; i++)
    a[i] = i;
  puts("");
#pragma omp target teams distribute parallel for map(b)
  for (int i = 0; i < FEW; i++)
    b[i] = i;
  printf("%g\n", a[FEW - 1] + b[FEW - 1]);
}
