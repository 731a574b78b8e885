// Results that depend on the order of iterations, in nests large enough for lanes, squares and
// bins: the last value written, and the first and the last of equal extremes.
// RUN: %{scratch} && g++ -O2 %s -o plain && ./plain > expected
// RUN: tornado-g++ -O2 --tornado-strict %s -o ordered
// RUN: export TORNADO_ZERO_COPY=0
// RUN: %{offloads} ./ordered | diff expected -
// RUN: TORNADO_SET=scheme=fine %{offloads} ./ordered | diff expected -
#include <cstdio>

#ifndef SCALE
#define SCALE 1
#endif
constexpr int rows = 301 * SCALE, columns = 613 * SCALE, cells = rows * columns, steps = 70;

static int in[cells], out[cells], counts[64];

// Without a branch, so that lanes can run in lockstep.
struct Selecting {
  int latest = -1, largest = -9999, first = -1, least = 9999, last = -1;

  void take(int value, int place, bool isWanted) {
    latest = (isWanted & (value % 7 == 0)) ? place : latest;
    const bool isLarger = isWanted & (value > largest), isNoLarger = isWanted & (value <= least);
    first = isLarger ? place : first;
    largest = isLarger ? value : largest;
    last = isNoLarger ? place : last;
    least = isNoLarger ? value : least;
  }
};

struct Branching : Selecting {
  void take(int value, int place, bool isWanted) {
    if (isWanted) {
      out[place] = value;
      Selecting::take(value, place, true);
    }
  }
};

// A diagonal band, whose ends are in neither the first nor the last block of any order.
static bool isInBand(int i, int j) { return (i + 2 * j > 150) & (i + 2 * j < 450); }

static void print(const char *shape, Selecting found) {
  long sum = 0;
  for (int i = 0; i < cells; i++)
    sum += (out[i] + counts[i % 64]) * (i % 17 + 1L);
  std::printf("%s: %d, %d at %d, %d at %d, %ld\n", shape, found.latest, found.largest, found.first,
              found.least, found.last, sum);
}

template <class Found> static void flat() {
  Found found;
#pragma tornado parallel
  for (int i = 0; i < cells; i++) {
    found.take(in[i], i, isInBand(i / columns, i % columns));
    counts[in[i] & 63]++;
  }
  print("flat", found);
}

template <class Found> static void alongRows() {
  Found found;
#pragma tornado parallel
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++)
      found.take(in[i * columns + j], i * columns + j, isInBand(j, i));
  print("along rows", found);
}

template <class Found> static void downColumns() {
  Found found;
#pragma tornado parallel
  for (int j = 0; j < columns; j++)
    for (int i = 0; i < rows; i++)
      found.take(in[i * columns + j], i * columns + j, isInBand(i, j));
  print("down columns", found);
}

template <class Found> static void ofRowSums() {
  Found found;
#pragma tornado parallel
  for (int i = 0; i < rows; i++) {
    int sum = 0;
    for (int j = 0; j < columns; j++)
      sum += in[i * columns + j];
    found.take(sum % 9, i, isInBand(i, 0));
  }
  print("row sums", found);
}

template <class Found> static void ofColumnSums() {
  Found found;
#pragma tornado parallel
  for (int j = 0; j < columns; j++) {
    int sum = 0;
    for (int i = 0; i < rows; i++)
      sum += in[i * columns + j];
    found.take(sum % 9, j, isInBand(j, 0));
  }
  print("column sums", found);
}

template <class Found> static void ofProducts() {
  Found found;
#pragma tornado parallel
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < rows; j++) {
      int sum = 0;
      for (int k = 0; k < steps; k++)
        sum += in[i * columns + k] * in[k * columns + j];
      found.take(sum % 9, i * columns + j, isInBand(i, j));
    }
  print("products", found);
}

// The order is that of the inner loop, which a crew must not share out.
static void withinRows() {
#pragma tornado parallel
  for (int i = 0; i < rows; i++) {
    Selecting own;
    for (int j = 0; j < columns; j++)
      own.take(in[i * columns + j], j, true);
    out[i] = own.latest + 1000 * own.first + 1000000 * (own.last % 1000);
  }
  print("within rows", {});
}

template <class Found> static void allShapes() {
  flat<Found>();
  alongRows<Found>();
  downColumns<Found>();
  ofRowSums<Found>();
  ofColumnSums<Found>();
  ofProducts<Found>();
}

int main() {
  for (int i = 0; i < cells; i++)
    in[i] = int(i * 2654435761U >> 20) % 83 - 40;
  allShapes<Selecting>();
  allShapes<Branching>();
  withinRows();
  return 0;
}
