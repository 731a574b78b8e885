#include "Device/BuildLog.h"

#include "Support/Encoding.h"
#include "Support/Text.h"

#include <charconv>

namespace tornado::runtime {

constexpr std::string_view directiveStart = "#line 1 \"";

std::string lineDirectiveFor(const std::string &path) {
  std::string directive(directiveStart);
  for (char byte : printable(path))
    directive.append(byte == '"' || byte == '\\' ? "\\" : "").push_back(byte);
  return directive + "\"\n";
}

std::string withUsersPlaces(std::string log, std::string_view source) {
  if (!source.starts_with(directiveStart))
    return log;
  std::string path;
  for (std::size_t at = directiveStart.size(); at + 1 < source.size() && source[at] != '"'; ++at)
    path += source[at] == '\\' ? source[++at] : source[at];

  constexpr std::string_view unnamed = "<kernel>:";
  for (std::size_t at = 0; (at = log.find(unnamed, at)) != std::string::npos;) {
    unsigned line = 0;
    const char *end = std::from_chars(&log[at + unnamed.size()], &log[log.size()], line).ptr;
    std::string place = line > 1 ? path + ':' + std::to_string(line - 1) : std::string(unnamed);
    if (line > 1)
      log.replace(at, end - &log[at], place);
    at += place.size();
  }
  return log;
}

} // namespace tornado::runtime
