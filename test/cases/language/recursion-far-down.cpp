// A recursion that passes temporaries by reference, returns objects and hands a generator down goes
// thousands of levels deep on a device, and one in which two functions take turns does too.
#include <cstdio>
#include <vector>

struct Ray {
  long from, along, tint;
  Ray turned(long by) const { return {from + along, (along * 3 + by) % 1009, tint}; }
};

static unsigned draw(unsigned *state) { return (*state = *state * 1664525U + 1013904223U) >> 16; }

static Ray follow(const Ray &ray, int left, unsigned *state) {
  if (left == 0)
    return ray;
  const long by = draw(state) % 7;
  if (left % 500 == 3) {
    const Ray side = follow(ray.turned(1), 2, state);
    const Ray rest = follow(ray.turned(by), left - 1, state);
    return {side.from + rest.from, rest.along, ray.tint + side.along};
  }
  const Ray rest = follow(ray.turned(by), left - 1, state);
  return {(rest.from + by) % 100003, rest.along + ray.along, rest.tint ^ left};
}

static double odd(int left, const double *weights);
static double even(int left, const double *weights) {
  return left ? weights[left % 4] + 0.5 * odd(left - 1, weights) : 1;
}
static double odd(int left, const double *weights) {
  return left ? even(left - 1, weights) - weights[left % 3] : 2;
}

int main() {
  const int n = 3;
  const double weights[4] = {1, 2, 4, 8};
  std::vector<Ray> rays(n);
  std::vector<double> sums(n);
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    unsigned state = i;
    rays[i] = follow(Ray{i, 1, 5}, 700 * i + 1, &state);
  }
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    sums[i] = even(1500 * i + 1, weights);
  for (int i = 0; i < n; i++)
    std::printf("%ld %ld %ld %g\n", rays[i].from, rays[i].along, rays[i].tint, sums[i]);
}
