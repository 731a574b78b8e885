// The cells of one colour are independent, so the loops under the colours are spread.
// min-work-items: 250
#include <stdio.h>
enum { B = 4, N = 120 };
static int u[B][N][N];
int main(void) {
  for (int i = 0; i < B * N * N; i++) u[i / N / N][i / N % N][i % N] = i * 37 % 1009;
#pragma tornado parallel
  for (int b = 0; b < B; b++)
    for (int c = 0; c < 2; c++)
      for (int i = 1; i < N - 1; i++)
        for (int j = 1 + (i + c) % 2; j < N - 1; j += 2)
          u[b][i][j] = (u[b][i - 1][j] + u[b][i + 1][j] + u[b][i][j - 1] + u[b][i][j + 1]) / 4;
  printf("%d\n", u[3][60][60]);
}
