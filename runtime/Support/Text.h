#ifndef TORNADO_RUNTIME_SUPPORT_TEXT_H
#define TORNADO_RUNTIME_SUPPORT_TEXT_H

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace tornado::runtime {

inline std::string trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos)
    return {};
  return std::string(text.substr(first, text.find_last_not_of(blanks) - first + 1));
}

/// ASCII only, whatever the program's locale.
inline std::string lowerCase(std::string text) {
  for (char &c : text)
    if (c >= 'A' && c <= 'Z')
      c += 'a' - 'A';
  return text;
}

/// Lines up cells in columns, one row a line.
inline std::string formatColumns(const std::vector<std::vector<std::string>> &rows) {
  std::vector<std::size_t> widths;
  for (const auto &row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); i++)
      widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto &row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); i++)
      line.append(row[i]).append(widths[i] - row[i].size() + 2, ' ');
    text.append(line, 0, line.find_last_not_of(' ') + 1).push_back('\n');
  }
  return text;
}

} // namespace tornado::runtime

#endif
