// Where one class has its children, another has numbers or text. Whatever those look like as
// addresses, the search for the objects that a loop may reach never reads through them.
#include <cstdint>
#include <cstdio>

struct Node {
  virtual long sum() const = 0;
};

struct Leaf : Node {
  std::uint64_t first, second;
  Leaf(std::uint64_t first, std::uint64_t second) : first(first), second(second) {}
  long sum() const override { return first % 1000 + second % 100; }
};

struct Fork : Node {
  const Node *left, *right;
  Fork(const Node *left, const Node *right) : left(left), right(right) {}
  long sum() const override { return left->sum() + 2 * right->sum(); }
};

__attribute__((noinline)) static long total(const Node &root) {
  long sum = 0;
#pragma tornado parallel
  for (int i = 0; i < 100; i++)
    sum += root.sum() * i;
  return sum;
}

int main() {
  const std::uint64_t end = 1ULL << 56;
  const std::uint64_t words[] = {0x2020202020200a3b, ~0ULL, 1ULL << 63, end, end - 4, 8, 1ULL << 46};
  for (std::uint64_t word : words) {
    const Leaf *leaf = new Leaf(word, word - 1);
    std::printf("%ld\n", total(*leaf));
    std::printf("%ld\n", total(*new Fork(leaf, new Fork(leaf, leaf))));
  }
}
