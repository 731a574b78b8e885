#define REAL float
#include "combine.cl"

#define HEADS 32
#define WIDTH 64
#define GROUP_SIZE 256
// LANES work-items read a key or a value with one wide load each, so a group reads SLOTS at once.
#define LANES (WIDTH / 4)
#define SLOTS (GROUP_SIZE / LANES)
#define ROW (HEADS * LANES)

// A group takes a head, and keeps its scores in local memory.
kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
attend(int n, global const float4 *restrict queries, global const float4 *restrict keys,
       global const float4 *restrict values, global float4 *restrict mixed, local float *score) {
  local float products[GROUP_SIZE][LANES + 1], shared[GROUP_SIZE];
  local float4 mixtures[SLOTS][LANES];
  const int item = get_local_id(0), lane = item % LANES, slot = item / LANES;
  const int head = get_group_id(0), first = head / HEADS * n * ROW + head % HEADS * LANES + lane;
  const float4 query = queries[head * LANES + lane] / sqrt((float)WIDTH);

  float largest = -INFINITY;
  for (int start = 0; start < n; start += GROUP_SIZE) {
#pragma unroll 8
    for (int e = 0; e < LANES; e++) {
      const int t = e * SLOTS + slot;
      products[t][lane] = dot(query, keys[first + min(start + t, n - 1) * ROW]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (start + item < n) {
      float product = 0;
#pragma unroll
      for (int e = 0; e < LANES; e++)
        product += products[item][e];
      score[start + item] = product;
      largest = fmax(largest, product);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  largest = combine(largest, false, shared);
  float sum = 0;
  for (int t = item; t < n; t += GROUP_SIZE)
    sum += score[t] = exp(score[t] - largest);
  sum = combine(sum, true, shared);

  float4 mixture = 0;
#pragma unroll 8
  for (int t = slot; t < n; t += SLOTS)
    mixture += score[t] * values[first + t * ROW];
  mixtures[slot][lane] = mixture;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (slot == 0) {
    for (int other = 1; other < SLOTS; other++)
      mixture += mixtures[other][lane];
    mixed[head * LANES + lane] = mixture / sum;
  }
}
