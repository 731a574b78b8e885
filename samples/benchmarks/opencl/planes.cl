#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define ROWS 4
#define DEPTH 24

// A work-item takes ROWS cells of a column through DEPTH planes. It reads each plane once, and
// keeps in registers what that adds to the results in the planes around it.
kernel void smooth(int n, global const double *restrict weight, global const double *restrict in,
                   global double *restrict out) {
  const int bands = (n + ROWS - 1) / ROWS, x = get_global_id(0), band = get_global_id(1);
  const int top = 1 + band % bands * ROWS, front = 1 + band / bands * DEPTH;
  const int back = min(front + DEPTH, n - 1);
  if (x < 1 || x >= n - 1 || top >= n - 1 || front >= back)
    return;
  const double w0 = weight[0], w1 = weight[1], w2 = weight[2], w3 = weight[3];
  double open[ROWS] = {0}, carried[ROWS] = {0};
  for (int z = front - 1; z <= back; z++) {
    double middle[ROWS + 2], beside[ROWS + 2];
#pragma unroll
    for (int r = 0; r < ROWS + 2; r++) {
      global const double *cell = in + (z * n + min(top - 1 + r, n - 1)) * n + x;
      middle[r] = cell[0];
      beside[r] = cell[-1] + cell[1];
    }
#pragma unroll
    for (int r = 0; r < ROWS; r++) {
      const double sides = beside[r + 1] + middle[r] + middle[r + 2];
      const double corners = beside[r] + beside[r + 2];
      const double to_neighbours = w1 * middle[r + 1] + w2 * sides + w3 * corners;
      if (z > front && top + r < n - 1)
        out[((z - 1) * n + top + r) * n + x] = open[r] + to_neighbours;
      open[r] = carried[r] + w0 * middle[r + 1] + w1 * sides + w2 * corners;
      carried[r] = to_neighbours;
    }
  }
}
