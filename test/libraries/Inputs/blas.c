// Calls CBLAS in every order and transposition, and prints a hash of each result with its gaps. The
// numbers are small and whole, so that no order of summing changes a bit. The argument has the
// letters of the types to try.
#include <cblas.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { M = 37, N = 29, K = 21, LEAD = 41, SIZE = 2 * (LEAD * LEAD + 8) };

static const enum CBLAS_TRANSPOSE transpositions[] = {CblasNoTrans, CblasTrans, CblasConjTrans};

#define TRY(Real, letter, SCALAR, PARTS)                                                           \
  static void try_##letter(void) {                                                                 \
    static Real a[SIZE], b[SIZE], c[SIZE];                                                         \
    for (int round = 0; round < 36; round++) {                                                     \
      enum CBLAS_ORDER order = round % 2 ? CblasRowMajor : CblasColMajor;                          \
      int first = round / 2 % 3, second = round / 6 % 3, overwrites = round / 18;                  \
      Real alpha[] = {2, -1}, beta[] = {overwrites ? 0 : -3, overwrites ? 0 : 1};                  \
      for (int isVector = 0; isVector < 2; isVector++) {                                           \
        for (int i = 0; i < SIZE; i++) {                                                           \
          a[i] = i * 7 % 11 - 4;                                                                   \
          b[i] = i * 5 % 13 - 6;                                                                   \
          c[i] = overwrites ? NAN : i % 17;                                                        \
        }                                                                                          \
        if (isVector)                                                                              \
          cblas_##letter##gemv(order, transpositions[first], M, N, SCALAR alpha, a + PARTS, LEAD,  \
                               b, 1 + second, SCALAR beta, c + PARTS, 3 - second);                 \
        else                                                                                       \
          cblas_##letter##gemm(order, transpositions[first], transpositions[second], M, N, K,      \
                               SCALAR alpha, a, LEAD, b + 3 * PARTS, LEAD, SCALAR beta, c + PARTS, \
                               second                   ? LEAD                                     \
                               : order == CblasRowMajor ? N                                        \
                                                        : M);                                      \
        unsigned long hash = 0;                                                                    \
        for (int i = 0; i < SIZE; i++)                                                             \
          hash = hash * 31 + (isnan(c[i]) ? 12345 : (long)c[i]);                                   \
        printf(#letter " %d %d %lu\n", round, isVector, hash);                                     \
      }                                                                                            \
    }                                                                                              \
  }

TRY(float, s, *, 1)
TRY(double, d, *, 1)
TRY(float, c, , 2)
TRY(double, z, , 2)

int main(int argc, char **argv) {
  const char *types = argc > 1 ? argv[1] : "sdcz";
  if (strchr(types, 's'))
    try_s();
  if (strchr(types, 'd'))
    try_d();
  if (strchr(types, 'c'))
    try_c();
  if (strchr(types, 'z'))
    try_z();
  return 0;
}
