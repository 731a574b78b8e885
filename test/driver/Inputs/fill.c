void fill(int *squares, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    squares[i] = i * i;
}
