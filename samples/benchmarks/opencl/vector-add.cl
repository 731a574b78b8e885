// Sixteen bytes for each work-item, which is the widest load that a lane has.
kernel void add(int n, global const float4 *restrict a, global const float4 *restrict b,
                global float4 *restrict c) {
  const int quad = get_global_id(0);
  if (4 * quad + 3 < n)
    c[quad] = a[quad] + b[quad];
  else
    for (int i = 4 * quad; i < n; i++)
      ((global float *)c)[i] = ((global const float *)a)[i] + ((global const float *)b)[i];
}
