#ifndef TORNADO_RUNTIME_SUPPORT_TEXT_H
#define TORNADO_RUNTIME_SUPPORT_TEXT_H

#include <algorithm>
#include <span>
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

/// Lines up cells in columns, one row a line. Cells are made `printable`.
std::string formatColumns(const std::vector<std::vector<std::string>> &rows);

/// With a point, whatever the program's locale.
std::string decimal(double value, int places);

/// There must be a choice.
std::string_view nearestChoice(std::string_view word, std::span<const std::string> choices);

/// The end of a message about an unknown word: "; did you mean 'x'?" if a choice is near, or else
/// "; expected one of: ...". Empty if there are no choices.
std::string suggestion(std::string_view word, std::span<const std::string> choices);

} // namespace tornado::runtime

#endif
