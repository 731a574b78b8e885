kernel void saxpy(global float *y, global const float *x, float a) {
  size_t i = get_global_id(0);
  y[i] += a * x[i];
}

kernel void negate(global float4 *to, global const float4 *from) {
  to[get_global_id(0)] = -from[get_global_id(0)];
}

kernel void reverse_groups(global int *values, local int *staged) {
  size_t own = get_local_id(0);
  staged[own] = values[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  values[get_global_id(0)] = staged[get_local_size(0) - 1 - own];
}

kernel void transpose(global int *to, global const int *from) {
  size_t x = get_global_id(0), y = get_global_id(1);
  to[x * get_global_size(1) + y] = from[y * get_global_size(0) + x];
}

typedef struct {
  float position, speed;
} Body;
typedef struct {
  float time;
  int steps;
} Span;

kernel void advance(global Body *bodies, Span span, constant float *wind) {
  global Body *own = &bodies[get_global_id(0)];
  own->position += span.steps * span.time * (own->speed + (wind ? *wind : 0));
}
