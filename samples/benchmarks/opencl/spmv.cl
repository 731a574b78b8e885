#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define GROUP_SIZE 256
#define CHUNK (6 * GROUP_SIZE)

// A group's lanes share the entries of its rows, so that their loads are contiguous. The products
// pass through local memory, where each work-item adds up those of its own row.
kernel void spmv(int rows, global const int *restrict row_start, global const int *restrict column,
                 global const double *restrict value, global const double *restrict x,
                 global double *restrict y) {
  local double products[CHUNK];
  const int lane = get_local_id(0), top = get_group_id(0) * GROUP_SIZE, row = top + lane;
  const int begin = row_start[min(row, rows)], end = row_start[min(row + 1, rows)];
  const int last = row_start[min(top + GROUP_SIZE, rows)];
  double sum = 0;
  for (int first = row_start[top]; first < last; first += CHUNK) {
#pragma unroll
    for (int step = 0; step < CHUNK; step += GROUP_SIZE) {
      const int k = min(first + step + lane, last - 1);
      products[step + lane] = value[k] * x[column[k]];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = max(begin, first); k < min(end, first + CHUNK); k++)
      sum += products[k - first];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (row < rows)
    y[row] = sum;
}
