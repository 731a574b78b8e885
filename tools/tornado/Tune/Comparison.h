// Reading what the command printed.
#ifndef TORNADO_TOOLS_TUNE_COMPARISON_H
#define TORNADO_TOOLS_TUNE_COMPARISON_H

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <regex.h>

namespace tornado::tune {

struct ComparisonOptions {
  double tolerance = 1e-5, absoluteTolerance = 1e-12;
  /// Extended regular expressions, as for `grep -E`.
  std::vector<std::string> ignored = {};
  std::optional<std::string> timeFrom = {};
};

/// Valid UTF-8.
struct Printed {
  std::string output;
  /// A reference from a file has none, and then it is not compared.
  std::optional<std::string> errors = {};
};

/// POSIX's, because std::regex overflows the stack on long lines.
class LinePattern {
public:
  LinePattern(const std::string &pattern, const char *option);

  /// What follows the first match.
  std::optional<std::string_view> after(std::string_view line) const;

private:
  std::shared_ptr<regex_t> compiled;
};

class Comparison {
public:
  /// Throws driver::Error for a bad pattern.
  explicit Comparison(const ComparisonOptions &options);

  /// Describes the first line that differs. Empty if none does.
  std::string difference(const Printed &expected, const Printed &found) const;

  /// Whether all that was printed is ignored.
  bool isBlank(const Printed &printed) const;

  bool readsTime() const { return timePattern.has_value(); }
  /// The sum of the numbers that follow the matches of `timeFrom`.
  double printedTime(const Printed &printed) const;

private:
  struct Line {
    std::size_t number;
    std::string_view text;
  };

  std::vector<Line> resultsIn(std::string_view text) const;
  std::string differenceIn(const char *stream, std::string_view expected,
                           std::string_view found) const;
  /// Consumes the two lines up to where they differ.
  bool agree(std::string_view &expected, std::string_view &found) const;

  double tolerance, absoluteTolerance;
  std::vector<LinePattern> ignored;
  std::optional<LinePattern> timePattern;
};

} // namespace tornado::tune

#endif
