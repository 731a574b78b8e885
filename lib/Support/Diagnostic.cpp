#include "tornado/Support/Diagnostic.h"

#include <fstream>
#include <iostream>

namespace tornado {
namespace {

struct Style {
  const char *label, *escape;
};

Style styleOf(Severity severity) {
  switch (severity) {
  case Severity::Note:
    return {"note: ", "\033[1;36m"};
  case Severity::Remark:
    return {"remark: ", "\033[1;34m"};
  case Severity::Warning:
    return {"warning: ", "\033[1;35m"};
  case Severity::Error:
    break;
  }
  return {"error: ", "\033[1;31m"};
}

/// Blanks as wide as the text, which may hold tabs and UTF-8.
std::string blanksUnder(const std::string &text) {
  std::string blanks;
  for (char byte : text)
    if ((byte & 0xc0) != 0x80)
      blanks += byte == '\t' ? '\t' : ' ';
  return blanks;
}

} // namespace

void Reporter::report(const std::vector<Diagnostic> &group) {
  failed |= group.front().severity == Severity::Error;
  if (showWarnings || group.front().severity != Severity::Warning)
    for (const Diagnostic &diagnostic : group)
      print(diagnostic);
}

void Reporter::print(const Diagnostic &diagnostic) {
  auto paint = [&](const char *escape, const std::string &text) {
    return color ? escape + text + "\033[0m" : text;
  };
  const Place &place = diagnostic.place;
  std::string where = "tornado: ";
  if (place.line)
    where = place.file + ':' + std::to_string(place.line) + ':' +
            (place.column ? std::to_string(place.column) + ": " : " ");
  Style style = styleOf(diagnostic.severity);
  std::string text =
      paint("\033[1m", where) + paint(style.escape, style.label) + diagnostic.message + '\n';
  if (std::string line = sourceLine(place); !line.empty()) {
    std::string number = std::to_string(place.line);
    number.insert(0, number.size() < 5 ? 5 - number.size() : 0, ' ');
    text += number + " | " + line + '\n' + blanksUnder(number) + " | " +
            blanksUnder(line.substr(0, place.column - 1)) + paint("\033[1;32m", "^") + '\n';
  }
  std::cerr << text;
}

std::string Reporter::sourceLine(const Place &place) {
  if (!place.line || !place.column)
    return "";
  auto [file, isNew] = files.try_emplace(place.file);
  if (isNew) {
    std::ifstream stream(place.file);
    for (std::string line; std::getline(stream, line);)
      file->second.push_back(line.substr(0, line.find('\r')));
  }
  return place.line <= file->second.size() ? file->second[place.line - 1] : "";
}

} // namespace tornado
