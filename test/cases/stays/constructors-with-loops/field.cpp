#include "field.h"

Table::Table(int size) : weights(size) {
#pragma tornado parallel
  for (int i = 0; i < size; i++)
    weights[i] = i % 7;
}

Summary::Summary(const Table &table, const int *cells, int size) : first(cells[3]) {
  long sum = 0;
#pragma tornado parallel
  for (int i = 0; i < size; i++)
    sum += table.weights[i] * cells[i];
  total = sum;
}
