#include "Patch.h"

#include <algorithm>
#include <vector>

namespace tornado::driver {
namespace {

constexpr std::size_t contextLines = 3;

struct Line {
  /// With its line break, if it has one.
  std::string_view old;
  /// What takes its place, if anything does.
  std::vector<std::string> now;
};

/// A statement that shares its line with others gets a line of its own.
std::vector<std::string> split(std::string_view line, const std::vector<std::size_t> &columns,
                               std::string_view inserted) {
  const std::string ending = line.ends_with("\r\n") ? "\r\n" : "\n";
  const std::string indent(line.substr(0, line.find_first_not_of(" \t")));
  std::vector<std::string> lines;
  std::size_t start = indent.size();
  for (const std::size_t column : columns) {
    std::string before = indent + std::string(line.substr(start, column - start));
    if (column > start)
      lines.push_back(before.erase(before.find_last_not_of(" \t") + 1) + ending);
    lines.push_back(std::string(inserted) + ending);
    start = column;
  }
  lines.push_back(indent + std::string(line.substr(start)));
  return lines;
}

std::string prefixed(char sign, std::string_view line) {
  return sign + std::string(line) +
         (line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
}

std::string linesOf(const Line &line) {
  const bool isKept = line.now.empty() || line.now.back() == line.old;
  std::string text = isKept ? "" : prefixed('-', line.old);
  for (std::size_t index = 0; index + isKept < line.now.size(); ++index)
    text += prefixed('+', line.now[index]);
  return text + (isKept ? prefixed(' ', line.old) : "");
}

std::string quotedIfNeeded(const std::string &path) {
  std::string quoted;
  for (const char byte : path)
    quoted += byte == '\n'                  ? "\\n"
              : byte == '\t'                ? "\\t"
              : byte == '"' || byte == '\\' ? std::string{'\\', byte}
                                            : std::string{byte};
  return quoted == path && path.find(' ') == std::string::npos ? path : '"' + quoted + '"';
}

} // namespace

std::string patchInserting(std::string_view inserted, const std::set<std::size_t> &offsets,
                           std::string_view text, const std::string &path) {
  std::vector<Line> lines;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    end = std::min(text.find('\n', start), text.size() - 1) + 1;
    Line &line = lines.emplace_back(Line{text.substr(start, end - start), {}});
    std::vector<std::size_t> columns;
    for (auto offset = offsets.lower_bound(start); offset != offsets.lower_bound(end); ++offset)
      columns.push_back(*offset - start);
    if (!columns.empty())
      line.now = split(line.old, columns, inserted);
  }
  auto isShown = [&](std::size_t index) {
    return index < lines.size() &&
           std::any_of(
               lines.begin() + std::ptrdiff_t(index - std::min(index, contextLines)),
               lines.begin() + std::ptrdiff_t(std::min(index + contextLines + 1, lines.size())),
               [](const Line &line) { return !line.now.empty(); });
  };

  std::string patch = "--- " + quotedIfNeeded(path) + "\n+++ " + quotedIfNeeded(path) + '\n';
  for (std::size_t first = 0, added = 0; first < lines.size(); ++first) {
    std::string hunk;
    std::size_t count = 0, grown = 0;
    for (; isShown(first + count); ++count) {
      hunk += linesOf(lines[first + count]);
      grown += std::max<std::size_t>(lines[first + count].now.size(), 1) - 1;
    }
    if (count)
      patch += "@@ -" + std::to_string(first + 1) + ',' + std::to_string(count) + " +" +
               std::to_string(first + added + 1) + ',' + std::to_string(count + grown) + " @@\n" +
               hunk;
    first += count;
    added += grown;
  }
  return patch;
}

} // namespace tornado::driver
