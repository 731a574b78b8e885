// Inner loops are printed as loops, with their exits as `break`, and are not unrolled.
//
// RUN: %{kernels} | FileCheck --implicit-check-not=goto %s

// CHECK-LABEL: // collatz,
// CHECK: void iteration(
// CHECK: {{^  (for|while|do) }}
// CHECK: break;
// CHECK: {{^  [}]$}}
// CHECK: steps{{_?}}[{{.*}}] =
// CHECK: kernel void run(
void collatz(int n, int *steps) {
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    int count = 0;
    for (long value = i + 1; value != 1; count++) {
      if (count == 500)
        break;
      value = value % 2 ? 3 * value + 1 : value / 2;
    }
    steps[i] = count;
  }
}

// CHECK-LABEL: // mix,
// CHECK: void iteration(
// CHECK: {{^  (for|while|do) }}
// CHECK: {{^    +(for|while|do) }}
// CHECK: 40503
// CHECK-NOT: 40503
// CHECK: kernel void run(
// CHECK: void lockstep(
// CHECK: 40503
// CHECK-NOT: 40503
// CHECK: kernel void run(
void mix(int n, unsigned *state) {
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    unsigned value = state[i];
    for (int round = 0; round < 100; round++)
      for (int k = 0; k < round; k++)
        value = (value ^ value >> 7) * 40503 + k;
    state[i] = value;
  }
}
