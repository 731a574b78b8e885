#ifndef TORNADO_TOOLS_REPORT_REPORT_H
#define TORNADO_TOOLS_REPORT_REPORT_H

#include <optional>
#include <ostream>
#include <string>

namespace tornado::report {

struct Request {
  std::string profile;
  /// Paths, or "-" for standard output.
  std::optional<std::string> html, trace;
  bool allCopies = false;
};

/// Runs `tornado report`. Throws std::runtime_error with a message for the user.
void run(const Request &request, std::ostream &standardOutput);

} // namespace tornado::report

#endif
