#pragma omp declare target
double shifted(double value) { return value + 0.5; }
#pragma omp end declare target
