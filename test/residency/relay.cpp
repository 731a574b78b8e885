// A sum that only later loops read never comes to the host, in C++ and under OpenMP too. It does if
// a setting sends one of those loops there, and reaches the device if its own loop ran on the host.
//
// RUN: %{scratch} && g++ -O2 -fopenmp %s -o plain && ./plain > expected
// RUN: tornado-g++ -O2 -fopenmp --tornado-from=openmp --tornado-strict %s -o program
// RUN: export TORNADO_ZERO_COPY=0
// RUN: env TORNADO_LOG=plan ./program 2> plan | diff expected -
// RUN: grep -c "keep 'sum'" plan | grep -x 20
// RUN: env TORNADO_SET=last.device=host TORNADO_PROFILE=reader.json ./program | diff expected -
// RUN: %{holds} reader.json 'device_runs == 20' 'host_runs == 10'
// RUN: env TORNADO_SET=total.device=host TORNADO_PROFILE=writer.json ./program | diff expected -
// RUN: %{holds} writer.json 'device_runs == 20' 'host_runs == 10'
// RUN: env TORNADO_CHECK=all ./program 2>&1 | grep -v '^tornado: check' | diff expected -
#include <cstdio>
#include <vector>

int main() {
  const int n = 1024;
  std::vector<double> cells(n, 1), shares(n);
  for (int step = 0; step < 10; step++) {
    double sum = step;
#pragma tornado parallel name(total)
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < n; i++)
      sum += cells[i];
#pragma omp parallel for
    for (int i = 1; i < n; i++)
      shares[i] += sum;
#pragma tornado parallel name(last)
#pragma omp parallel for firstprivate(sum)
    for (int i = 0; i < n; i++)
      cells[i] += sum / n;
  }
  std::printf("%.9g %.9g\n", cells[7], shares[7]);
}
