#define ROWS 8
#define RADIUS 2
#define WIDTH 5

// Each work-item does ROWS pixels of a column, and loads each row of their window once.
kernel void convolve(int n, global const float *restrict in, constant float *weights,
                     global float *restrict out) {
  const int x = get_global_id(0), top = ROWS * (int)get_global_id(1);
  if (x < RADIUS || x >= n - RADIUS)
    return;
  float sums[ROWS] = {0};
#pragma unroll
  for (int r = 0; r < ROWS + WIDTH - 1; r++) {
    global const float *row = in + min(top + r, n - 1) * n + x - RADIUS;
#pragma unroll
    for (int dx = 0; dx < WIDTH; dx++) {
      const float pixel = row[dx];
#pragma unroll
      for (int dy = 0; dy < WIDTH; dy++)
        if (r - dy >= 0 && r - dy < ROWS)
          sums[r - dy] += weights[dy * WIDTH + dx] * pixel;
    }
  }
#pragma unroll
  for (int r = 0; r < ROWS; r++)
    if (top + RADIUS + r < n - RADIUS)
      out[(top + RADIUS + r) * n + x] = sums[r];
}
