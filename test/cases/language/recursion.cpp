// Recursion of each kind runs on a device: twice, in a loop, between two functions, and with
// structures and the addresses of locals as arguments.
#include <cstdio>

struct Triple {
  long a, b, c;
};

static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

static int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }

static int countOdd(int n);
static int countEven(int n) { return n <= 0 ? 0 : 1 + 2 * countOdd(n - 1); }
static int countOdd(int n) { return n <= 0 ? 1 : countEven(n - 1) - countOdd(n - 2); }

static int queens(int size, int row, int *columns) {
  if (row == size)
    return 1;
  int count = 0;
  for (int column = 0; column < size; column++) {
    bool isFree = true;
    for (int other = 0; other < row; other++)
      isFree &= columns[other] != column && columns[other] - column != row - other &&
                column - columns[other] != row - other;
    columns[row] = column;
    count += isFree ? queens(size, row + 1, columns) : 0;
  }
  return count;
}

static Triple turn(Triple given, const long &outer, int depth) {
  long own = outer * 3 + given.a;
  if (depth == 0)
    return {own, given.c, given.b};
  given.b += depth;
  Triple inner = turn({given.b, given.c, own}, own, depth - 1);
  return {inner.a + own, inner.b - given.b, inner.c + outer};
}

int main() {
  enum { N = 200 };
  static long out[N];
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    int columns[8];
    Triple turned = turn({i, 1, 2}, i, i % 11);
    out[i] = fibonacci(i % 13) + gcd(i * 91, 1001) + countEven(i % 9) +
             queens(1 + i % 6, 0, columns) + turned.a + 3 * turned.b + 7 * turned.c;
  }
  unsigned long hash = 0;
  for (long value : out)
    hash = hash * 31 + value;
  std::printf("%lu\n", hash);
}
