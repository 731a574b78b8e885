#include "Markup.h"

#include "Support/Encoding.h"

namespace tornado::report {

std::string element(const std::string &tag, std::string_view text, const char *attributes) {
  std::string markup = '<' + tag + attributes + '>';
  for (char c : runtime::printable(text)) {
    if (c == '<')
      markup += "&lt;";
    else if (c == '&')
      markup += "&amp;";
    else if (c == '>' && markup.ends_with("]]"))
      markup += "&gt;";
    else
      markup += c;
  }
  return markup + "</" + tag + '>';
}

} // namespace tornado::report
