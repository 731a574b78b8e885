#ifndef TORNADO_SUPPORT_DIAGNOSTIC_H
#define TORNADO_SUPPORT_DIAGNOSTIC_H

#include <map>
#include <string>
#include <vector>

namespace tornado {

/// A place in the user's source. Line 0 stands for none.
struct Place {
  std::string file;
  unsigned line = 0, column = 0;
};

enum class Severity { Note, Remark, Warning, Error };

struct Diagnostic {
  Severity severity = Severity::Note;
  Place place;
  std::string message;
};

/// Prints diagnostics on standard error as Clang does, with the source line and a caret.
class Reporter {
public:
  Reporter(bool color, bool showWarnings) : color(color), showWarnings(showWarnings) {}

  /// Prints a diagnostic with the notes that follow it.
  void report(const std::vector<Diagnostic> &group);
  bool sawError() const { return failed; }

private:
  void print(const Diagnostic &diagnostic);
  std::string sourceLine(const Place &place);

  bool color, showWarnings, failed = false;
  std::map<std::string, std::vector<std::string>> files;
};

} // namespace tornado

#endif
