// Private arrays are offloaded whether all iterations fill them alike or only as far as they read,
// and the originals keep their values. One that passes values on goes back to the host's threads.
// expect: mixed
// fallback: dependence
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=2
// min-device-runs: 4
// max-host-runs: 2
#include <stdio.h>

enum { N = 2048, WIDTH = 40, LARGE = 3000 };
static int in[N][WIDTH], length[N], out[N];

static void show(void) {
  long sum = 0;
  for (int i = 0; i < N; i++) sum += out[i] * (long)(i % 7 + 1);
  printf("%ld\n", sum);
}

int main(void) {
  int row[WIDTH] = {77}, large[LARGE], pair[2];
  for (int i = 0; i < N; i++) {
    length[i] = 1 + i % WIDTH;
    for (int k = 0; k < WIDTH; k++) in[i][k] = (i * 31 + k * 7) % 101;
  }
#pragma omp parallel for private(row)
  for (int i = 0; i < N; i++) {
    for (int k = 0; k < WIDTH; k++) row[k] = in[i][k] * 2;
    out[i] = row[i % WIDTH] - row[WIDTH - 1];
  }
  show();
#pragma omp parallel for private(row)
  for (int i = 0; i < N; i++) {
    for (int k = 0; k < length[i]; k++) row[k] = in[i][k] + k;
    out[i] = row[length[i] / 2];
  }
  show();
#pragma omp parallel for private(large)
  for (int i = 0; i < N; i++) {
    for (int k = 0; k < LARGE; k++) large[k] = in[i][k % WIDTH] ^ k;
    out[i] = large[i];
  }
  show();
#pragma omp parallel for private(pair)
  for (int i = 0; i < N; i++) {
    if (i % 3) pair[0] = in[i][0], pair[1] = in[i][1];
    out[i] = i % 3 ? pair[0] * pair[1] : 0;
  }
  show();

#pragma omp parallel for private(row) schedule(static)
  for (int i = 0; i < N; i++) {
    if (i % 4 == 0)
      for (int k = 0; k < WIDTH; k++) row[k] = in[i][k];
    out[i] = row[i % WIDTH];
  }
  show();
#pragma omp parallel for private(row) schedule(static)
  for (int i = 0; i < N; i++) {
    out[i] = i % 4 ? row[i % WIDTH] : 0;
    for (int k = 0; k < WIDTH; k++) row[k] = in[i][k];
  }
  show();
  printf("%d\n", row[0]);
}
