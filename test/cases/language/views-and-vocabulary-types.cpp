// Views, spans and optional values give the host's results.
// flags: -std=c++20
#include <cstdio>
#include <optional>
#include <ranges>
#include <span>
#include <vector>

static std::optional<int> halved(int value) {
  return value % 2 ? std::nullopt : std::optional(value / 2);
}

int main() {
  constexpr int rows = 3000, columns = 12;
  std::vector<int> table(rows * columns), sums(rows);
  for (int i = 0; i < rows * columns; i++)
    table[i] = i * 37 % 101;
#pragma tornado parallel
  for (int row = 0; row < rows; row++) {
    int sum = 0;
    for (int value : std::span(table).subspan(row * columns, columns) |
                         std::views::filter([](int entry) { return entry > 20; }) |
                         std::views::transform([](int entry) { return halved(entry).value_or(-1); }))
      sum += value;
    sums[row] = sum;
  }
  std::printf("%d %d %d\n", sums[0], sums[1234], sums[rows - 1]);
}
