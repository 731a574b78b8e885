// Atomic updates, also in a callee and with their old values, and critical accumulations. A sum that
// each thread keeps for itself is added up after the loop.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive
// min-device-runs: 3
#include <algorithm>
#include <cstdio>
#include <vector>

static void count(int *bins, int key) {
#pragma omp atomic update
  bins[key]++;
}

template <class T> static T threadSums(const std::vector<T> &values) {
  T total = 0;
#pragma omp parallel
  {
    T own = 0;
#pragma omp for schedule(dynamic, 64) nowait
    for (std::size_t i = 0; i < values.size(); ++i)
      own += values[i];
#pragma omp critical
    total += own;
  }
  return total;
}

int main() {
  const int n = 9001;
  std::vector<int> keys(n), bins(17), kept(n);
  for (int i = 0; i < n; ++i)
    keys[i] = i * 7919 % 1013;

  int used = 0;
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    count(bins.data(), keys[i] % 17);
    if (keys[i] < 40) {
      int slot;
#pragma omp atomic capture
      slot = used++;
      kept[slot] = i;
    }
  }
  std::sort(kept.begin(), kept.begin() + used);

  long sum = 3;
  int largest = -1;
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
#pragma omp critical(totals)
    {
      sum += keys[i];
      if (keys[i] > largest)
        largest = keys[i];
      bins[keys[i] % 5] += 2;
    }
  }
  std::printf("%d %d %d %d %ld %d %d %.0f\n", used, kept[used / 2], bins[3], bins[16], sum, largest,
              threadSums(keys), threadSums(std::vector<double>(keys.begin(), keys.end())));
}
