// The array of a called omp for stays on the device in a region that has a firstprivate clause.
// expect: device
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=2
// max-bytes-to-device: 900000
// max-bytes-to-host: 900000
#include <cstdio>
#include <vector>

static int steps;

static void relax(double *field, int n) {
#pragma omp for
    for (int i = 0; i < n; ++i)
        field[i] = 0.5 * field[i] + i % 5;
}

int main() {
    std::vector<double> storage(100000, 1.0);
    double *field = storage.data();
    steps = 20;
#pragma omp parallel firstprivate(steps)
    for (int step = 0; step < steps; ++step)
        relax(field, 100000);
    std::printf("field %.9e\n", field[778]);
}
