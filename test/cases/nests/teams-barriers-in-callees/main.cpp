// A team's barriers hold in the functions that it calls: in templates, lambdas and other files.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// The plain build must get all the teams that it asks for, which LLVM's runtime limits to the cores.
// env: KMP_TEAMS_THREAD_LIMIT=1024 KMP_WARNINGS=0
#include <cstdio>
#include <omp.h>
#include <vector>

void mirror(int *row, int length);

template <int length, class T> static void scan(T *row, T *spare) {
  for (int step = 1; step < length; step *= 2) {
    for (int k = omp_get_thread_num(); k < length; k += omp_get_num_threads())
      spare[k] = row[k] + (k >= step ? row[k - step] : 0);
#pragma omp barrier
    for (int k = omp_get_thread_num(); k < length; k += omp_get_num_threads())
      row[k] = spare[k];
#pragma omp barrier
  }
}

enum { teams = 5, length = 96 };

static void rotate(int *to, const int *from) {
  auto wait = [] {
#pragma omp barrier
  };
  for (int k = omp_get_thread_num(); k < length; k += omp_get_num_threads())
    to[(k + 7) % length] = from[k];
  wait();
}

int main() {
  std::vector<int> values(teams * length);
  for (int i = 0; i < teams * length; i++)
    values[i] = i * 13 % 101;
  int *data = values.data();
#pragma omp target teams num_teams(teams) thread_limit(64) map(tofrom : data[0 : teams * length])
  {
    int row[length], spare[length];
#pragma omp parallel
    {
      int *own = data + omp_get_team_num() * length;
      rotate(row, own);
      scan<length>(row, spare);
      mirror(row, length);
      scan<length / 2>(row, spare);
      rotate(own, row);
    }
  }
  long sum = 0;
  for (int i = 0; i < teams * length; i++)
    sum += long(values[i]) * (i % 11);
  std::printf("%d %d %ld\n", values[0], values.back(), sum);
}
