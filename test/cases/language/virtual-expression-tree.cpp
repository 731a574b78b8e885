// An expression tree with many recursive classes runs on the device, in two loops, and with a
// result that is returned in memory.
#include <cmath>
#include <cstdio>
#include <memory>
#include <vector>

struct Jet {
  double value, slope, count;
};
struct Expression {
  virtual ~Expression() = default;
  virtual Jet at(double x) const = 0;
};
using Tree = std::unique_ptr<Expression>;

struct Variable : Expression {
  Jet at(double x) const override { return {x, 1, 1}; }
};
struct Number : Expression {
  double number;
  explicit Number(double number) : number(number) {}
  Jet at(double) const override { return {number, 0, 1}; }
};
template <int Kind> struct Operation : Expression {
  Tree left, right;
  Operation(Tree left, Tree right) : left(std::move(left)), right(std::move(right)) {}
  Jet at(double x) const override {
    const Jet a = left->at(x), b = right->at(x);
    const double count = a.count + b.count;
    switch (Kind) {
    case 0: return {a.value + b.value, a.slope + b.slope, count};
    case 1: return {a.value - b.value, a.slope - b.slope, count};
    case 2: return {a.value * b.value, a.slope * b.value + a.value * b.slope, count};
    case 3: return a.value < b.value ? a : b;
    case 4: return a.value > b.value ? a : b;
    default: return {std::sin(a.value) + b.value, std::cos(a.value) * a.slope + b.slope, count};
    }
  }
};

template <int Kind = 0> Tree join(int kind, Tree left, Tree right) {
  if constexpr (Kind < 5)
    if (kind != Kind)
      return join<Kind + 1>(kind, std::move(left), std::move(right));
  return std::make_unique<Operation<Kind>>(std::move(left), std::move(right));
}

static Tree grow(int depth, int number) {
  if (depth > 0)
    return join(number % 6, grow(depth - 1, 2 * number + 1), grow(depth - 1, 3 * number + 2));
  return number % 2 ? Tree(new Variable) : Tree(new Number(number % 7 / 4.0));
}

int main() {
  const Tree tree = grow(5, 0);
  std::vector<Jet> jets(40);
#pragma tornado parallel
  for (int i = 0; i < 40; i++)
    jets[i] = tree->at(i / 16.0 - 1.03);
  std::printf("%.6f\n", jets[7].value);
#pragma tornado parallel
  for (int i = 0; i < 40; i++)
    jets[i].slope += tree->at(jets[i].slope / 100).value;
  for (Jet jet : jets)
    std::printf("%.6f %.6f %.0f\n", jet.value, jet.slope, jet.count);
}
