#include "tornado/Driver/MarkSearch.h"

#include "tornado/Driver/Files.h"
#include "tornado/Support/LibraryCalls.h"

#include <cctype>
#include <cstring>
#include <set>

namespace tornado::driver {

namespace {

constexpr std::string_view markWord = "tornado";
constexpr size_t npos = std::string_view::npos;

bool isWordCharacter(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_'; }

std::string_view skipBlanks(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

std::string_view firstWord(std::string_view text) {
  size_t length = 0;
  while (length < text.size() && isWordCharacter(text[length]))
    ++length;
  return text.substr(0, length);
}

/// What follows `#directive` on each line that starts with it.
std::vector<std::string_view> findDirectives(std::string_view text, std::string_view directive) {
  std::vector<std::string_view> found;
  for (size_t at = findBytes(text, directive); at != npos;
       at = findBytes(text, directive, at + directive.size())) {
    size_t start = at;
    int hashes = 0;
    while (start > 0 &&
           (std::isblank(static_cast<unsigned char>(text[start - 1])) || text[start - 1] == '#'))
      hashes += text[--start] == '#';
    if (hashes != 1 || (start > 0 && text[start - 1] != '\n'))
      continue;
    const std::string_view rest = text.substr(at + directive.size());
    found.push_back(skipBlanks(rest.substr(0, rest.find('\n'))));
  }
  return found;
}

/// After `#pragma` or `_Pragma`.
bool holdsMisspeltMark(std::string_view text) {
  constexpr std::string_view keyword = "ragma";
  for (size_t at = findBytes(text, keyword); at != npos; at = findBytes(text, keyword, at + 1))
    if (const size_t word = text.find_first_not_of(" \t(\"", at + keyword.size());
        word != npos && isMisspeltMark(firstWord(text.substr(word))))
      return true;
  return false;
}

/// Follows `#include "..."` without evaluating conditions or macros.
class HeaderSearch {
public:
  explicit HeaderSearch(const Invocation &invocation)
      : folders(invocation.valuesOf({"-iquote", "-I", "-isystem"})) {}

  bool searchFile(const fs::path &path) {
    constexpr size_t mostFiles = 48;
    if (visited.size() == mostFiles || !visited.insert(path.lexically_normal()).second)
      return false;
    const MappedFile file(path);
    if (mayHoldMark(file.text()))
      return true;
    for (const std::string_view operand : findDirectives(file.text(), "include"))
      if (operand.starts_with('"') &&
          searchHeader(operand.substr(1, operand.find('"', 1) - 1), path.parent_path()))
        return true;
    return false;
  }

  bool searchHeader(const fs::path &name, const fs::path &includersFolder) {
    if (isRegularFile(includersFolder / name))
      return searchFile(includersFolder / name);
    for (const std::string &folder : folders)
      if (isRegularFile(folder / name))
        return searchFile(folder / name);
    return false;
  }

  /// gcc lists neither a precompiled header nor its contents among the files that it read, but the
  /// file holds every word that the preprocessor met.
  bool searchPrecompiled(const std::string &name, const fs::path &includersFolder) const {
    Words candidates = folders;
    candidates.push_back(includersFolder);
    for (const std::string &folder : candidates) {
      const fs::path path = fs::path(folder) / (name + ".gch");
      std::error_code ignored;
      if (fs::is_directory(path, ignored) || fileMayHoldMark(path))
        return true;
    }
    return false;
  }

private:
  Words folders;
  std::set<fs::path> visited;
};

} // namespace

bool isMisspeltMark(std::string_view word) {
  constexpr size_t mostEdits = 2;
  if (word == markWord || word.size() > markWord.size() + mostEdits)
    return false;
  std::string lower(word);
  for (char &c : lower)
    c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return editDistance(lower, markWord) <= mostEdits;
}

bool mayHoldMark(std::string_view text) {
  for (size_t at = findBytes(text, markWord); at != npos; at = findBytes(text, markWord, at + 1)) {
    const std::string_view rest = text.substr(at + markWord.size());
    if (at > 0 && isWordCharacter(text[at - 1]))
      continue;
    // This leaves out <tornado/runtime.h> and tornado::name. Hand-written tasks need no pragma.
    if (rest.empty() || rest.front() == '\0' || std::strchr(" \t\r\n\f\v\\\"),", rest.front()) ||
        rest.starts_with("/*") || rest.starts_with("//") || rest.starts_with("/opencl.h"))
      return true;
  }
  return holdsMisspeltMark(text);
}

bool fileMayHoldMark(const std::string &path) { return mayHoldMark(MappedFile(path).text()); }

bool hasPragma(std::string_view preprocessed, std::string_view tool) {
  for (const std::string_view pragma : findDirectives(preprocessed, "pragma"))
    if (firstWord(pragma) == tool)
      return true;
  return false;
}

bool hasMark(std::string_view preprocessed) { return hasPragma(preprocessed, markWord); }

bool namesLibraryCall(std::string_view text) {
  return std::ranges::any_of(libraryCalls,
                             [&](std::string_view name) { return findBytes(text, name) != npos; });
}

bool hasUnfamiliarPragma(std::string_view preprocessed) {
  for (const std::string_view pragma : findDirectives(preprocessed, "pragma"))
    if (firstWord(pragma) != markWord && firstWord(pragma) != "pack" &&
        !pragma.starts_with("GCC diagnostic") && !pragma.starts_with("GCC visibility"))
      return true;
  return false;
}

bool looksMarked(const Invocation &invocation, const std::string &path) {
  for (const std::string &definition : invocation.valuesOf({"-D"}))
    if (mayHoldMark(definition))
      return true;

  HeaderSearch search(invocation);
  if (search.searchFile(path))
    return true;
  for (const std::string &header : invocation.valuesOf({"-include", "-imacros"}))
    if (search.searchHeader(header, "") || search.searchPrecompiled(header, ""))
      return true;

  // Only the first header of a file can be a precompiled one.
  const MappedFile source(path);
  const auto includes = findDirectives(source.text(), "include");
  if (includes.empty() || includes.front().empty())
    return false;
  const std::string_view name = includes.front().substr(1);
  return search.searchPrecompiled(std::string(name.substr(0, name.find_first_of("\">"))),
                                  fs::path(path).parent_path());
}

} // namespace tornado::driver
