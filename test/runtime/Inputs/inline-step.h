enum { size = 4096 };

inline void step(int *cells) {
#pragma tornado parallel
  for (int i = 0; i < size; i++)
    cells[i] += i + 1;
}
