// Calls whose results are treated alike resume at one place, and the stack is spilled at one.
//
// RUN: %{kernels} | sed -n "/^.. Variant 'fine'/,/^kernel void run/p" > %t
// RUN: grep -c '((i32 \*)stack_)\[.*\] = [0-9];' %t | grep -x 1
// RUN: grep -c '^ *deep_stack[a-z_]*\[.*\] = ' %t | grep -x 3
struct Material {
  int kind;
  float glow, tint;
} materials[9];

static float shade(unsigned seed, int *left) {
  const struct Material *material = &materials[seed % 9];
  if (--*left == 0)
    return 0;
  if (material->kind == 0)
    return material->glow + material->tint * shade(seed * 3, left);
  if (material->kind == 1)
    return material->glow + material->tint * shade(seed / 5, left);
  return material->glow + material->tint * shade(seed + 7, left);
}

void render(int n, int depth, float *picture) {
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    int left = depth;
    picture[i] = shade(i, &left);
  }
}
