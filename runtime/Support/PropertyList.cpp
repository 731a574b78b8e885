#include "Support/PropertyList.h"

#include "Support/Encoding.h"
#include "Support/PropertyValues.h"
#include "Support/Text.h"

#include <stdexcept>

namespace tornado::runtime {
namespace {

constexpr std::string_view origin = "TORNADO_SET";
constexpr std::string_view blanks = " \t\r\n";
constexpr std::size_t none = std::string_view::npos;

[[noreturn]] void reject(const std::string &problem) {
  throw std::invalid_argument(std::string(origin) + ": " + problem);
}

void skip(std::string_view &text, std::size_t count) {
  text.remove_prefix(std::min(count, text.size()));
}

/// Whether the text after a comma is a further setting, or nothing, rather than more options.
bool endsOptions(std::string_view rest) {
  std::size_t end = rest.find_first_of("=,");
  std::string path = trimmed(rest.substr(0, end));
  if (path.empty())
    return true;
  return end != none && rest[end] == '=' && !path.starts_with('-') && path.find(" -") == none;
}

/// Removes a value from the start of the list, up to the comma that ends it.
std::string_view takeValue(std::string_view &list, std::string_view path) {
  skip(list, list.find_first_not_of(blanks));
  if (list.starts_with('"') || list.starts_with('\'')) {
    std::size_t close = list.find(list.front(), 1);
    if (close == none)
      reject("the value of " + inQuotes(path) + " lacks its closing quotation mark");
    std::string_view value = list.substr(1, close - 1);
    skip(list, list.find_first_not_of(blanks, close + 1));
    if (!list.empty() && !list.starts_with(','))
      reject("expected a comma after the quoted value of " + inQuotes(path));
    return value;
  }
  std::size_t end = list.find(',');
  if (keyOf(path) == "build_options")
    while (end != none && !endsOptions(list.substr(end + 1)))
      end = list.find(',', end + 1);
  std::string_view value = list.substr(0, end);
  skip(list, end);
  return value;
}

} // namespace

PropertySet parsePropertyList(std::string_view list) {
  PropertySet properties;
  for (;;) {
    skip(list, list.find_first_not_of(", \t\r\n"));
    if (list.empty())
      return properties;
    std::size_t end = list.find_first_of("=,");
    std::string path = trimmed(list.substr(0, end));
    if (end == none || list[end] != '=')
      reject(inQuotes(path) + " is not of the form [schedule.][task.]key=value");
    skip(list, end + 1);
    properties.set(path, takeValue(list, path), origin);
  }
}

} // namespace tornado::runtime
