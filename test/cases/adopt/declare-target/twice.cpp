#pragma omp declare target
double shifted(double value);

double twice_shifted(double value) {
  double once = shifted(value);
  return shifted(once);
}
#pragma omp end declare target
