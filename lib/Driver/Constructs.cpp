#include "tornado/Driver/Constructs.h"

#include "tornado/Driver/LineMarker.h"
#include "tornado/Driver/MarkSearch.h"
#include "tornado/Support/LibraryCalls.h"

#include <cctype>
#include <cstdlib>

namespace tornado::driver {

namespace {

/// The names at the start of a pragma, up to its first clause with arguments.
Words leadingNames(std::string_view pragma) {
  const size_t end = pragma.find('(');
  Words names = split(pragma.substr(0, end), ' ');
  if (end != std::string_view::npos && !names.empty())
    names.pop_back();
  return names;
}

std::optional<Construct::Kind> kindOfPragma(const Words &names) {
  const auto has = [&](std::initializer_list<std::string_view> choices) {
    return std::ranges::any_of(names, [&](auto &name) { return isOneOf(name, choices); });
  };
  if (names.empty())
    return std::nullopt;
  if (isMisspeltMark(names[0]))
    return Construct::Kind::MisspeltMark;
  if (names[0] == "tornado" && has({"parallel", "kernel"}))
    return Construct::Kind::Mark;
  if (names[0] == "omp" && names.size() > 1 &&
      has({"for", "loop", "distribute", "taskloop", "simd"}) &&
      !isOneOf(names[1], {"declare", "cancel", "cancellation", "ordered"}))
    return Construct::Kind::OpenMp;
  if (names[0] == "acc" && has({"loop", "kernels"}) && !has({"seq"}))
    return Construct::Kind::OpenAcc;
  return std::nullopt;
}

class ConstructFinder {
public:
  std::vector<Construct> run(std::string_view text) {
    for (size_t start = 0; start < text.size();) {
      const size_t end = std::min(text.find('\n', start), text.size());
      read(text.substr(start, end - start));
      start = end + 1;
    }
    return std::move(found);
  }

private:
  void read(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r"), text.size()));
    if (text.size() > 2 && text.starts_with("# ") && std::isdigit(text[2] & 0xff))
      return readLineMarker(text);
    if (constexpr std::string_view pragma = "#pragma "; text.starts_with(pragma))
      readPragma(text.substr(pragma.size()));
    else if (!text.empty())
      readCode(text);
    ++line;
  }

  void readLineMarker(std::string_view text) {
    LineMarker marker(text);
    line = marker.line;
    if (!marker.file)
      return;
    isSystem = marker.isSystem;
    file = *marker.file;
  }

  void readPragma(std::string_view text) {
    // Those loops stand for the algorithms' calls.
    if (contains(file, "/tornado/stdpar/"))
      return;
    const Words names = leadingNames(text);
    const auto kind = kindOfPragma(names);
    const bool isMark = kind == Construct::Kind::Mark;
    if (!kind || (!isMark && (isSystem || followsMark)))
      return;
    if (isMark)
      found.resize(foundBeforePragmas);
    followsMark = isMark;
    std::string spelling = "#pragma";
    for (const std::string &name : names)
      spelling.append(" ").append(name);
    found.push_back({*kind, file, line, spelling});
  }

  void readCode(std::string_view text) {
    if (!isSystem) {
      for (const std::string policy : {"::par", "::par_unseq"})
        if (contains(text, policy + ','))
          found.push_back({Construct::Kind::Algorithm, file, line, "std::execution" + policy});
      readLibraryCalls(text);
    }
    foundBeforePragmas = found.size();
    followsMark = false;
  }

  void readLibraryCalls(std::string_view text) {
    const std::string_view name = std::string_view(file).substr(file.rfind('/') + 1);
    // The libraries' own headers only declare them.
    if ((!contains(text, "cblas_") && !contains(text, "fftw")) || name.starts_with("cblas") ||
        name.starts_with("fftw3"))
      return;
    for (const std::string_view function : libraryCalls)
      if (!contains(function, "plan") && contains(text, std::string(function) + '('))
        found.push_back({Construct::Kind::LibraryCall, file, line, std::string(function)});
  }

  std::vector<Construct> found;
  std::string file;
  unsigned line = 1;
  bool isSystem = false;
  /// Both are about the pragmas since the last line of code.
  size_t foundBeforePragmas = 0;
  bool followsMark = false;
};

} // namespace

std::vector<Construct> findConstructs(std::string_view preprocessed) {
  return ConstructFinder().run(preprocessed);
}

} // namespace tornado::driver
