// Records of 16 bytes may begin at any multiple of 8, whichever loop first sends their array.
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  double re, im;
} Complex;
enum { N = 1000 };

static void turn(Complex *to, const Complex *from) {
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    to[i] = (Complex){to[i].re - from[i].im, from[i].re + i};
}

int main(void) {
  for (int first = 0; first < 2; first++) {
    double *a = calloc(2 * N + 1, sizeof *a), *b = calloc(2 * N + 1, sizeof *b), sum = 0;
    for (int shift = first; shift < first + 4; shift++) {
      turn((Complex *)(a + shift % 2), (Complex *)(b + shift / 2 % 2));
      turn((Complex *)(b + shift % 2), (Complex *)(a + shift % 2));
    }
    for (int i = 0; i <= 2 * N; i++)
      sum += (a[i] + 2 * b[i]) * (i % 7);
    printf("%.1f\n", sum);
    free(a);
    free(b);
  }
}
