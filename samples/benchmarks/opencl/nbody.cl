#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define TILE 128
// As in the plain program.
#define SOFTENING 1e-3

// A group takes the other bodies a tile at a time, through local memory. One reciprocal root does
// the work of a root and a division.
kernel void nbody(int n, global const double *x, global const double *y, global const double *z,
                  global const double *mass, global double *ax, global double *ay,
                  global double *az) {
  local double4 tile[TILE];
  const int lane = get_local_id(0), i = min((int)get_global_id(0), n - 1);
  const double3 own = (double3)(x[i], y[i], z[i]);
  double3 sum = 0;
  for (int first = 0; first < n; first += TILE) {
    const int j = first + lane;
    tile[lane] = j < n ? (double4)(x[j], y[j], z[j], mass[j]) : (double4)0;
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll 8
    for (int t = 0; t < TILE; t++) {
      const double4 other = tile[t];
      const double3 d = other.xyz - own;
      const double inverse = rsqrt(SOFTENING + d.x * d.x + d.y * d.y + d.z * d.z);
      sum += other.w * inverse * (inverse * inverse) * d;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (get_global_id(0) < n) {
    ax[i] = sum.x;
    ay[i] = sum.y;
    az[i] = sum.z;
  }
}
