#include "tornado/Driver/LineMarker.h"

#include "tornado/Driver/Words.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <sstream>

namespace tornado::driver {

LineMarker::LineMarker(std::string_view text)
    : line(std::strtoul(std::string(text.substr(2, 12)).c_str(), nullptr, 10)) {
  const size_t open = text.find('"'), close = text.rfind('"');
  if (open == close)
    return;
  const std::string_view flags = text.substr(close);
  enters = contains(flags, " 1");
  returns = contains(flags, " 2");
  isSystem = contains(flags, " 3");
  std::string &name = file.emplace();
  for (size_t at = open + 1; at < close; ++at) {
    const bool isEscaped = text[at] == '\\';
    at += isEscaped;
    // Clang writes odd bytes in octal.
    if (isEscaped && std::isdigit(text[at] & 0xff)) {
      name += char(std::strtoul(std::string(text.substr(at, 3)).c_str(), nullptr, 8));
      at += 2;
    } else {
      name += text[at];
    }
  }
}

/// A header that is named by its path would lose its place in the search, which `#include_next`
/// needs.
static std::string includeOf(const std::string &header, const HostView &view) {
  size_t longest = 0;
  for (const IncludeFolder &folder : view.folders)
    if (header.starts_with(folder.path + '/'))
      longest = std::max(longest, folder.path.size() + 1);
  return "#include <" + header.substr(longest) + ">\n";
}

std::optional<std::string> withIncludesRestored(std::string_view text, const HostView &view) {
  if (!text.starts_with("# ") || !contains(text, "\"<command-line>\""))
    return std::nullopt;
  std::string restored;
  unsigned depthInSystem = 0;
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) {
    const LineMarker marker(line.starts_with("# ") ? line : "# 0");
    if (marker.enters && (depthInSystem || marker.isSystem)) {
      if (depthInSystem++ == 0)
        restored += includeOf(marker.file.value_or(""), view);
    } else if (!depthInSystem) {
      restored.append(line) += '\n';
    } else if (marker.returns && --depthInSystem == 0) {
      restored.append(line, 0, line.rfind('"') + 1) += '\n';
    }
  }
  return restored;
}

} // namespace tornado::driver
