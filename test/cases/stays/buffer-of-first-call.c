// A function that allocates a static buffer in its first call, and keeps it to itself, brings back only
// what it reads. One that hands its buffer to a marked loop still sees that loop's results.
// max-bytes-to-host: 60000
// max-bytes-to-device: 900000
#include <stdio.h>
#include <stdlib.h>

enum { N = 100000, PARTS = 8 };

struct Field {
  double *cells;
  int count;
};

static void advance(double *cells, int count) {
#pragma tornado parallel
  for (int i = 0; i < count; i++)
    cells[i] += i % 3 + 1;
}

static double probe(const struct Field *field, int first) {
  static double *parts;
  if (!parts)
    parts = malloc(PARTS * sizeof *parts);
  for (int part = 0; part < PARTS; part++)
    parts[part] = field->cells[first + part];
  return parts[first % PARTS];
}

static double *shared_buffer(int step) {
  static double *buffer;
  if (!buffer)
    buffer = calloc(PARTS, sizeof *buffer);
  buffer[step % PARTS] *= 2;
  return buffer;
}

static void bump(void) { (void)shared_buffer(1); }

int main(void) {
  struct Field field = {calloc(N, sizeof(double)), N};
  double sum = 0;
  for (int step = 0; step < 20; step++) {
    advance(field.cells, field.count);
    for (int first = 0; first < 3; first++)
      sum += probe(&field, first);
  }
  free(field.cells);
  double *buffer = shared_buffer(0);
  for (int step = 0; step < 3; step++) {
    advance(buffer, PARTS);
    bump();
  }
  printf("%g %g\n", sum, buffer[1]);
}
