// The weights' gradient is the product of the transposed errors and the inputs, so it is tiled as
// in product.cl. Both matrices run along the tile's sides, and no slice needs transposing.
#define TILE 128
#define DEPTH 8
#define PLACE(lane, e) ((e) / 4 * 64 + (lane) * 4 + (e) % 4)

// Elements outside the matrix are zero.
float4 fetch(int rows, int columns, global const float *matrix, int row, int column) {
  if (row >= rows || column >= columns)
    return 0;
  global const float *first = matrix + row * columns + column;
  if (columns % 4 == 0)
    return *(global const float4 *)first;
  return (float4)(first[0], column + 1 < columns ? first[1] : 0,
                  column + 2 < columns ? first[2] : 0, column + 3 < columns ? first[3] : 0);
}

kernel __attribute__((reqd_work_group_size(256, 1, 1))) void
gradients(int tokens, int inputs, int outputs, global const float *restrict error,
          global const float *restrict input, global float *restrict weights,
          global float *restrict bias) {
  local float errors[2][DEPTH][TILE] __attribute__((aligned(16)));
  local float rows[2][DEPTH][TILE] __attribute__((aligned(16)));
  const int item = get_local_id(0), x = item % 16, y = item / 16;
  const int top = get_group_id(1) * TILE, left = get_group_id(0) * TILE;
  const int token = item / 32, column = item % 32 * 4;
  float sums[8][8] = {{0}};
  float4 fetched_errors = 0;
  float4 next_error = fetch(tokens, outputs, error, token, top + column);
  float4 next_row = fetch(tokens, inputs, input, token, left + column);
  for (int start = 0, side = 0; start < tokens; start += DEPTH, side ^= 1) {
    *(local float4 *)&errors[side][token][column] = next_error;
    *(local float4 *)&rows[side][token][column] = next_row;
    fetched_errors += next_error;
    barrier(CLK_LOCAL_MEM_FENCE);
    next_error = fetch(tokens, outputs, error, start + DEPTH + token, top + column);
    next_row = fetch(tokens, inputs, input, start + DEPTH + token, left + column);
#pragma unroll
    for (int t = 0; t < DEPTH; t++) {
      float from_errors[8], from_rows[8];
#pragma unroll
      for (int e = 0; e < 8; e++) {
        from_errors[e] = errors[side][t][PLACE(y, e)];
        from_rows[e] = rows[side][t][PLACE(x, e)];
      }
#pragma unroll
      for (int o = 0; o < 8; o++)
#pragma unroll
        for (int i = 0; i < 8; i++)
          sums[o][i] += from_errors[o] * from_rows[i];
    }
  }
#pragma unroll
  for (int o = 0; o < 8; o++)
#pragma unroll
    for (int i = 0; i < 8; i++)
      if (top + PLACE(y, o) < outputs && left + PLACE(x, i) < inputs)
        weights[(top + PLACE(y, o)) * inputs + left + PLACE(x, i)] = sums[o][i];

  // The biases' gradient is the sum of the errors that the group has fetched.
  barrier(CLK_LOCAL_MEM_FENCE);
  *(local float4 *)&errors[0][token][column] = fetched_errors;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (left == 0 && item < TILE && top + item < outputs) {
    float sum = 0;
    for (int t = 0; t < DEPTH; t++)
      sum += errors[0][t][item];
    bias[top + item] = sum;
  }
}
