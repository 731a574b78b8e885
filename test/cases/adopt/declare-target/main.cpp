// Functions under `declare target` may have loops, and call other files, in a program that also has
// variables which the host compiler cannot map. The files keep their kernels.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// min-device-runs: 4
#include <iostream>
#include <vector>

#pragma omp declare target
double twice_shifted(double value);

static void scale(int count, double *values) {
#pragma omp target teams distribute parallel for map(tofrom : values[0 : count])
  for (int i = 0; i < count; i++)
    values[i] = twice_shifted(values[i]) + i;
}
#pragma omp end declare target

int main() {
  std::vector<double> values(5000, 1.0);
  for (int step = 0; step < 4; step++) {
    scale(values.size(), values.data());
    std::cout << values[step + 7] << '\n';
  }
}
