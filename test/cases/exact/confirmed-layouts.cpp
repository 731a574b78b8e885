// The host compiler confirms private members, bases, templates, packed bit-fields, and types whose
// names are hidden or local, and so their loops are offloaded.
// flags: -std=c++20
#include <cstdio>
#include <vector>

using namespace std;

namespace {
class Body {
public:
  Body() = default;
  void weigh(int i) { mass = i, id = i % 5; }
  double weight() const { return mass + id; }

private:
  double mass;
  int id;
};
} // namespace

template <class T> struct Tagged : Body {
  T tag;
  union {
    short low;
    char bytes[2];
  };
};

struct __attribute__((packed)) Wire {
  char kind;
  unsigned length : 19;
  int offset : 13;
};

enum class Phase : char { Solid, Liquid };
typedef struct {
  Phase phase;
  alignas(16) float heat;
} Cell;

struct item {
  int value;
} *item;

int main() {
  struct Local : Wire {
    int extra;
  };
  const int n = 3000;
  vector<Tagged<char>> bodies(n);
  vector<Local> wires(n);
  vector<Cell> cells(n);
  struct item items[n];
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    bodies[i].weigh(i);
    bodies[i].tag = char(i % 100);
    bodies[i].low = short(i);
    wires[i].length = i, wires[i].offset = -i % 1000, wires[i].extra = 3;
    cells[i] = {Phase::Liquid, 0.5f * i};
    items[i].value = i;
  }
  printf("%.1f %d %d %d %d %d %.1f %d\n", bodies[77].weight(), bodies[77].tag, bodies[77].low,
         wires[77].length, wires[77].offset, wires[77].extra, cells[77].heat, items[77].value);
}
