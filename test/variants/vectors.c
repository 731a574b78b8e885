// A CPU takes vectors along the nest or along an inner loop, and transposes in squares. A GPU loads
// narrow elements sixteen bytes at a time, whether or not they are aligned.
// RUN: %{scratch} && gcc -O2 %s -lm -o plain && ./plain > expected
// RUN: tornado-gcc -O2 --tornado-strict %s -lm -o vectors
// RUN: export TORNADO_LOG=kernels TORNADO_ZERO_COPY=0
// RUN: %{offloads} ./vectors 2> log | diff expected - && FileCheck %s --check-prefix=CORES < log
// RUN: TORNADO_SET=scheme=fine %{offloads} ./vectors 2> log | diff expected -
// RUN: FileCheck %s --check-prefix=GROUPS < log
#include <math.h>
#include <stdio.h>

// Enough bytes for several a work-item on any number of cores up to 256.
enum { ROWS = 301, COLUMNS = 613, BYTES = (1 << 21) + 77 };

static float a[ROWS * COLUMNS], b[ROWS * COLUMNS], line[COLUMNS];
static unsigned char in[BYTES + 3], out[BYTES + 3];
static int counts[256];

static void print(const float *values, int count) {
  double sum = 0;
  for (int i = 0; i < count; i++)
    sum += values[i] * (i % 17 + 1);
  printf("%.0f\n", sum);
}

int main(void) {
  for (int i = 0; i < ROWS * COLUMNS; i++)
    a[i] = i * 29L % 83 - 40;
  for (int i = 0; i < BYTES + 3; i++)
    in[i] = i * 2654435761u >> 24;

  // CORES: loop 'columns'{{.*}}-DLANES=32{{.*}}-DDENSE={{[1-9]}}
#pragma tornado parallel name(columns)
  for (int j = 0; j < COLUMNS; j++) {
    float sum = 0;
    for (int i = 0; i < ROWS; i++)
      sum += fabsf(a[i * COLUMNS + j]);
    line[j] = sum;
  }
  print(line, COLUMNS);

  // CORES: loop 'rows'{{.*}}variant 'sweep'{{.*}}-DLANES=8
#pragma tornado parallel name(rows)
  for (int i = 0; i < ROWS; i++) {
    float largest = -99, sum = i;
    for (int j = 0; j < COLUMNS; j++)
      largest = a[i * COLUMNS + j] > largest ? a[i * COLUMNS + j] : largest;
    for (int j = 0; j < COLUMNS - i; j++)
      sum += b[i * COLUMNS + j] = a[i * COLUMNS + j] - largest;
    for (int j = 0; j < COLUMNS; j++)
      b[i * COLUMNS + j] += sum;
  }
  print(b, ROWS * COLUMNS);

  // CORES: loop 'transpose'{{.*}}-DSPAN=64 -DPATCH=4
#pragma tornado parallel name(transpose)
  for (int j = 0; j < COLUMNS; j++)
    for (int i = 0; i < ROWS; i++)
      b[j * ROWS + i] = a[i * COLUMNS + j];
  print(b, ROWS * COLUMNS);

  // GROUPS: loop 'bytes'{{.*}}-DLANES=32 -DLANE_STRIDE=1{{.*}}-DBANKS=32
  for (int shift = 0; shift < 4; shift += 3) {
#pragma tornado parallel name(bytes)
    for (int i = 0; i < BYTES; i++) {
      out[i] = in[i + shift] ^ 0x55;
      counts[in[i + shift]]++;
    }
    printf("%d %d %d %d %d\n", out[31], out[BYTES - 1], out[BYTES], counts[0], counts[255]);
  }
  return 0;
}
