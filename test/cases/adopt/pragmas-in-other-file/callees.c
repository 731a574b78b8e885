int with_plain_loop(int i) {
  int sum = 0;
#pragma omp simd reduction(+ : sum)
  for (int k = 0; k < 8; k++)
    sum += (i + k) % 5;
  return sum;
}

static long traced;
#pragma omp threadprivate(traced)

void trace(int i) { traced += i; }
