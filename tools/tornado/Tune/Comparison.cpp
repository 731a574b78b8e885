#include "Comparison.h"

#include "Support/Encoding.h"
#include "tornado/Driver/Messages.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace tornado::tune {
namespace {

constexpr std::string_view lineBlanks = " \t\r";

bool isLetterOrDigit(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; }

/// A number, a word, or one other character.
struct Token {
  std::string_view text;
  /// Long enough for any 64-bit integer.
  std::optional<long double> number;

  bool isWhole() const { return text.find_first_not_of("+-0123456789") == std::string_view::npos; }
};

/// Skips blanks, whose number may depend on a sign. The text is empty at the end of the line.
Token takeToken(std::string_view &line) {
  line.remove_prefix(std::min(line.find_first_not_of(lineBlanks), line.size()));
  Token token;
  const char *first = line.data(), *last = first + line.size();
  const char *end = std::find_if_not(first, last, isLetterOrDigit);
  double real = 0;
  const auto parsed = std::from_chars(first + line.starts_with('+'), last, real);
  // A unit may follow a number, but "info" holds no infinity, and "12e3f7" is a hash.
  const std::string_view unit(parsed.ptr, std::find_if_not(parsed.ptr, last, isLetterOrDigit));
  if (parsed.ec == std::errc() &&
      (std::isfinite(real) ? unit.find_first_of("0123456789") == std::string_view::npos
                           : unit.empty())) {
    token = {{first, parsed.ptr}, real};
    if (token.isWhole())
      token.number = std::strtold(std::string(token.text).c_str(), nullptr);
  } else {
    token.text = line.substr(0, std::max<std::size_t>(end - first, 1));
  }
  line.remove_prefix(token.text.size());
  return token;
}

bool areClose(const Token &a, const Token &b, double tolerance, double absoluteTolerance) {
  if (!a.number || !b.number)
    return false;
  const long double x = *a.number, y = *b.number, larger = std::max(std::abs(x), std::abs(y));
  if (!std::isfinite(x) || !std::isfinite(y))
    return x == y || (std::isnan(x) && std::isnan(y));
  // Counts and hashes are not rounded, and beyond 64 bits only their text can tell them apart.
  if (a.isWhole() && b.isWhole())
    return larger < 0x1p64L && std::abs(x - y) <= absoluteTolerance;
  return std::abs(x - y) <= std::max<long double>(tolerance * larger, absoluteTolerance);
}

template <class Visitor> void forEachLine(std::string_view text, Visitor visit) {
  for (std::size_t number = 1; !text.empty(); number++) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    line.remove_suffix(line.ends_with('\r'));
    visit(number, line);
  }
}

/// A long line is shown from a little before `position`.
std::string excerpt(std::string_view line, std::size_t position) {
  constexpr std::size_t lead = 50, longest = 100;
  const std::size_t start = position > lead ? std::min(position - lead, line.size()) : 0;
  return runtime::inQuotes((start ? "..." : "") + std::string(line.substr(start, longest)) +
                           (line.size() > start + longest ? "..." : ""));
}

} // namespace

LinePattern::LinePattern(const std::string &pattern, const char *option) {
  if (pattern.empty())
    throw driver::Error(std::string(option) + ": an empty pattern would match every line");
  auto made = std::make_unique<regex_t>();
  if (const int failure = regcomp(made.get(), pattern.c_str(), REG_EXTENDED)) {
    std::array<char, 200> cause{};
    regerror(failure, made.get(), cause.data(), cause.size());
    throw driver::Error(std::string(option) + ": " + runtime::inQuotes(pattern) +
                        " is not a regular expression: " + cause.data());
  }
  compiled.reset(made.release(), [](regex_t *old) {
    regfree(old);
    delete old;
  });
}

std::optional<std::string_view> LinePattern::after(std::string_view line) const {
  regmatch_t match{};
  if (regexec(compiled.get(), std::string(line).c_str(), 1, &match, 0) != 0)
    return std::nullopt;
  return line.substr(match.rm_eo);
}

Comparison::Comparison(const ComparisonOptions &options)
    : tolerance(options.tolerance), absoluteTolerance(options.absoluteTolerance) {
  for (const std::string &pattern : options.ignored)
    ignored.emplace_back(pattern, "--ignore");
  // A driver's compiler says this of a library's kernels, in the first run only.
  ignored.emplace_back("^[0-9]+ warnings? generated\\.$", "--ignore");
  if (options.timeFrom)
    ignored.push_back(timePattern.emplace(*options.timeFrom, "--time-from"));
}

std::vector<Comparison::Line> Comparison::resultsIn(std::string_view text) const {
  std::vector<Line> lines;
  forEachLine(text, [&](std::size_t number, std::string_view line) {
    auto matches = [&](const LinePattern &pattern) { return pattern.after(line).has_value(); };
    if (line.find_first_not_of(lineBlanks) != std::string_view::npos &&
        !line.starts_with("tornado: ") && std::ranges::none_of(ignored, matches))
      lines.push_back({number, line});
  });
  return lines;
}

bool Comparison::agree(std::string_view &expected, std::string_view &found) const {
  for (;;) {
    const Token a = takeToken(expected), b = takeToken(found);
    if (a.text.empty() && b.text.empty())
      return true;
    if (a.text != b.text && !areClose(a, b, tolerance, absoluteTolerance))
      return false;
  }
}

std::string Comparison::differenceIn(const char *stream, std::string_view expectedText,
                                     std::string_view foundText) const {
  if (expectedText == foundText)
    return {};
  const std::vector<Line> expected = resultsIn(expectedText), found = resultsIn(foundText);
  for (std::size_t i = 0; i < found.size(); i++) {
    auto place = [&] { return "line " + std::to_string(found[i].number) + " of " + stream; };
    if (i == expected.size())
      return place() + " is extra: " + excerpt(found[i].text, 0);
    std::string_view restExpected = expected[i].text, restFound = found[i].text;
    if (!agree(restExpected, restFound))
      return place() + " is " + excerpt(found[i].text, found[i].text.size() - restFound.size()) +
             " instead of " +
             excerpt(expected[i].text, expected[i].text.size() - restExpected.size());
  }
  if (found.size() < expected.size())
    return std::string(stream) + " ends before " + excerpt(expected[found.size()].text, 0);
  return {};
}

std::string Comparison::difference(const Printed &expected, const Printed &found) const {
  std::string text = differenceIn("standard output", expected.output, found.output);
  if (text.empty() && expected.errors)
    return differenceIn("standard error", *expected.errors, found.errors.value_or(""));
  return text;
}

bool Comparison::isBlank(const Printed &printed) const {
  return resultsIn(printed.output).empty() && resultsIn(printed.errors.value_or("")).empty();
}

double Comparison::printedTime(const Printed &printed) const {
  double sum = 0;
  auto add = [&](std::size_t, std::string_view line) {
    for (std::string_view rest = timePattern->after(line).value_or(""); !rest.empty();)
      if (const Token token = takeToken(rest); token.number) {
        sum += double(*token.number);
        return;
      }
  };
  forEachLine(printed.output, add);
  forEachLine(printed.errors.value_or(""), add);
  return sum;
}

} // namespace tornado::tune
