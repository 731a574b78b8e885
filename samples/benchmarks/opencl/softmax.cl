#define REAL float
#include "combine.cl"

#define HELD 16

// A group holds a row in its registers, so each element is read once and written once.
kernel void softmax(int n, global const float *restrict in, global float *restrict out,
                    local float *shared) {
  const int first = get_group_id(0) * n, lane = get_local_id(0), lanes = get_local_size(0);
  float held[HELD], largest = -INFINITY, sum = 0;
#pragma unroll
  for (int e = 0; e < HELD; e++) {
    held[e] = e * lanes + lane < n ? in[first + e * lanes + lane] : -INFINITY;
    largest = fmax(largest, held[e]);
  }
  largest = combine(largest, false, shared);
#pragma unroll
  for (int e = 0; e < HELD; e++)
    sum += held[e] = exp(held[e] - largest);
  const float scale = 1 / combine(sum, true, shared);
#pragma unroll
  for (int e = 0; e < HELD; e++)
    if (e * lanes + lane < n)
      out[first + e * lanes + lane] = held[e] * scale;
}
