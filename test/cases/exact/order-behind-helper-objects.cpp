// A write through a pointer that a helper object holds counts for the order of operands, unless it
// ends in the callee's own result. Only the last loop is of that kind.
// expect: any
// min-device-runs: 1
#include <cstdio>

struct Triple {
  long at[3];
};

struct Filler {
  long *place;
  void put(long number) const { *place += number; }
};

static Triple fresh(long number) {
  Triple result{};
  Filler{&result.at[1]}.put(number);
  return result;
}

static Triple drawn(Filler state, bool isOwn) {
  Triple result{};
  Filler{isOwn ? &result.at[0] : state.place}.put(7);
  result.at[1] = *state.place;
  return result;
}

struct Ticket {
  long number;
  explicit Ticket(const Filler &state) : number((state.put(3), *state.place)) {}
};

// Only its second level writes through `second`.
static long swapped(Filler first, Filler second, int levels) {
  first.put(1);
  return levels ? swapped(second, first, levels - 1) : *first.place;
}

static long deep(long *state) {
  long own = 0;
  return swapped({&own}, {state}, 1);
}

static long join(Triple first, Triple second) { return first.at[1] * 100 + second.at[1]; }
static long join(Ticket first, Ticket second) { return first.number * 100 + second.number; }

int main() {
  static long out[4][40];
#pragma tornado parallel
  for (int i = 0; i < 40; i++) {
    long state = i;
    out[0][i] = join(drawn({&state}, i % 2), drawn({&state}, false));
  }
#pragma tornado parallel
  for (int i = 0; i < 40; i++) {
    long state = i;
    out[1][i] = join(Ticket(Filler{&state}), Ticket(Filler{&state}));
  }
#pragma tornado parallel
  for (int i = 0; i < 40; i++) {
    long state = i;
    out[3][i] = join(Triple{0, deep(&state)}, Triple{0, deep(&state)});
  }
#pragma tornado parallel
  for (int i = 0; i < 40; i++)
    out[2][i] = join(fresh(i), fresh(out[1][i]));
  for (const auto &row : out)
    std::printf("%ld %ld\n", row[4], row[5]);
}
