#include "Support/Text.h"

#include "Support/Encoding.h"

#include <array>
#include <charconv>
#include <map>
#include <numeric>

namespace tornado::runtime {
namespace {

std::size_t characterCount(const std::string &text) {
  return std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; });
}

/// Swapping two neighbours counts as one edit.
std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1), above(row), twoAbove(row);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); i++) {
    twoAbove.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); j++) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], twoAbove[j - 2] + 1);
    }
  }
  return row.back();
}

} // namespace

std::string formatColumns(const std::vector<std::vector<std::string>> &rows) {
  std::vector<std::size_t> widths;
  for (const auto &row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); i++)
      widths[i] = std::max(widths[i], characterCount(printable(row[i])));
  }
  std::string text;
  for (const auto &row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); i++) {
      std::string cell = printable(row[i]);
      line.append(cell).append(widths[i] - characterCount(cell) + 2, ' ');
    }
    text.append(line, 0, line.find_last_not_of(' ') + 1).push_back('\n');
  }
  return text;
}

std::string decimal(double value, int places) {
  std::array<char, 64> digits{};
  auto result =
      std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed, places);
  return result.ec == std::errc() ? std::string(digits.begin(), result.ptr) : "0";
}

std::string_view nearestChoice(std::string_view word, std::span<const std::string> choices) {
  std::string typed = lowerCase(std::string(word));
  return *std::ranges::min_element(choices, {}, [&](const std::string &choice) {
    // A word that was cut short is many edits away.
    return std::pair(!lowerCase(choice).starts_with(typed), editDistance(typed, lowerCase(choice)));
  });
}

std::string suggestion(std::string_view word, std::span<const std::string> choices) {
  std::string typed = lowerCase(std::string(word));
  std::multimap<std::size_t, std::string_view> nearestFirst;
  for (const std::string &choice : choices)
    nearestFirst.emplace(editDistance(typed, lowerCase(choice)), choice);

  for (auto [distance, choice] : nearestFirst) {
    bool isTypo = distance <= (typed.size() + 2) / 3 && distance < typed.size();
    bool isShortened = typed.size() >= 3 && lowerCase(std::string(choice)).starts_with(typed);
    if (isTypo || isShortened)
      return "; did you mean " + inQuotes(choice) + "?";
  }

  constexpr std::size_t mostListed = 10;
  std::string list;
  std::size_t listed = 0;
  for (auto [distance, choice] : nearestFirst) {
    if (listed++ == mostListed)
      return list + ", ...";
    list.append(list.empty() ? "; expected one of: " : ", ").append(printable(choice));
  }
  return list;
}

} // namespace tornado::runtime
