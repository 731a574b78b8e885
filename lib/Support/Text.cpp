#include "tornado/Support/Text.h"

#include <algorithm>
#include <stdexcept>

namespace tornado {

std::string fill(std::string_view pattern,
                 std::initializer_list<std::pair<std::string_view, std::string>> values) {
  std::string text;
  for (std::size_t open; (open = pattern.find("${")) != std::string_view::npos;) {
    std::size_t close = pattern.find('}', open);
    std::string_view name = pattern.substr(open + 2, close - open - 2);
    const auto *found = std::find_if(values.begin(), values.end(),
                                     [&](const auto &value) { return value.first == name; });
    if (found == values.end())
      throw std::logic_error("no value for ${" + std::string(name) + "}");
    text.append(pattern.substr(0, open)).append(found->second);
    pattern.remove_prefix(close + 1);
  }
  return text.append(pattern);
}

std::string stringLiteral(std::string_view text) {
  std::string literal = "\"";
  for (unsigned char byte : text) {
    bool couldStartTrigraph = byte == '?' && literal.back() == '?';
    if (byte == '"' || byte == '\\' || couldStartTrigraph)
      literal += {'\\', char(byte)};
    else if (byte == '\n')
      literal += "\\n";
    else if (byte < ' ' || byte > '~')
      literal += {'\\', char('0' + byte / 64), char('0' + byte / 8 % 8), char('0' + byte % 8)};
    else
      literal += char(byte);
  }
  return literal + '"';
}

std::string commentText(std::string_view text) {
  std::string safe(text);
  for (char &byte : safe)
    if (byte < ' ' || byte > '~' || byte == '*' || byte == '\\' || byte == '?')
      byte = '_';
  return safe;
}

} // namespace tornado
