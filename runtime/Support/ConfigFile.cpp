#include "Support/ConfigFile.h"

#include "Support/Encoding.h"
#include "Support/Files.h"
#include "Support/PropertyValues.h"
#include "Support/Text.h"

#include <cstdint>
#include <cstring>
#include <stdexcept>

// Some malformed files, such as "[=]", break the parser's assertions before it reports them, and
// under NDEBUG the assertions would become assumptions.
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
#define TOML_ENABLE_FORMATTERS 0
#define TOML_MAX_NESTED_VALUES 16
// Otherwise it converts numbers with streams, which would bring in the C++ library's locales.
#define TOML_FLOAT_CHARCONV 1
// A program that links the runtime statically may have another version of toml++.
#define toml tornadoToml
#include <toml++/toml.h>

namespace tornado::runtime {
namespace {

constexpr std::size_t mostFileBytes = 1 << 20, mostKeyBytes = 1024, mostDotsInLine = 256;

std::string placeIn(const std::string &file, unsigned line) {
  return printable(file) + ':' + std::to_string(line);
}

/// Each dot of a key nests a table, and the parser recurses through them.
void refuseDeepKeys(std::string_view text, const std::string &file) {
  unsigned line = 1, dots = 0;
  for (char character : text)
    if (character == '\n') {
      ++line;
      dots = 0;
    } else if (character == '.' && ++dots > mostDotsInLine) {
      throw std::invalid_argument(placeIn(file, line) + ": a line may have at most " +
                                  std::to_string(mostDotsInLine) + " dots");
    }
}

struct Entry {
  std::string path;
  const toml::node *value;
};

/// By line, so that the first mistake is the one reported and the last setting wins.
using Entries = std::multimap<unsigned, Entry>;

void collect(const toml::table &table, const std::string &prefix, const std::string &file,
             Entries &entries) {
  for (const auto &[key, node] : table) {
    std::string path = prefix + std::string(key.str());
    if (path.size() > mostKeyBytes)
      throw std::invalid_argument(placeIn(file, node.source().begin.line) +
                                  ": a key, with the names of its tables, may have at most " +
                                  std::to_string(mostKeyBytes) + " bytes");
    if (const toml::table *inner = node.as_table())
      collect(*inner, path + '.', file, entries);
    else
      entries.emplace(node.source().begin.line, Entry{path, &node});
  }
}

/// The value as TORNADO_SET would spell it.
std::string textOf(const toml::node &node, const std::string &key, const std::string &origin) {
  if (const auto *text = node.as_string())
    return text->get();
  if (const auto *integer = node.as_integer())
    return std::to_string(integer->get());
  if (const auto *real = node.as_floating_point(); real && key == "memory_limit")
    if (real->get() >= 1 && real->get() < 0x1p63)
      return decimal(real->get(), 0);
  if (const auto *list = node.as_array();
      list && (key == "local" || key == "tile" || key == "build_options")) {
    std::string joined;
    for (const toml::node &element : *list)
      joined.append(joined.empty()           ? ""
                    : key != "build_options" ? "x"
                                             : " ")
          .append(textOf(element, key, origin));
    return joined;
  }
  throw std::invalid_argument(origin + ": the value of " + inQuotes(key) +
                              " must be a string or a whole number");
}

std::string_view lineOf(std::string_view text, unsigned number) {
  for (; number > 1 && text.find('\n') != std::string_view::npos; number--)
    text.remove_prefix(text.find('\n') + 1);
  return text.substr(0, text.find('\n'));
}

/// What TORNADO_SET takes bare, TOML often wants in quotes.
std::string adviceOn(std::string_view line) {
  if (line.find_first_of("\"'") != std::string_view::npos)
    return {};
  std::size_t equals = line.find('=');
  if (std::size_t hash = line.find('#'); hash < std::min(equals, line.find(']')))
    return "; a name with '#' needs quotes, as in [\"main#2\"]";
  if (equals == std::string_view::npos)
    return {};
  std::string value = trimmed(line.substr(equals + 1, line.find('#') - equals - 1));
  if (value.find_first_not_of("0123456789") == std::string::npos || value.starts_with('['))
    return {};
  return "; text needs quotes, as in \"" + printable(value) + '"';
}

/// A settings file and its kernels can then be moved together.
std::string besideConfig(const std::string &file, const std::string &config) {
  if (file.empty() || file.starts_with('/') || lowerCase(file) == "auto")
    return file;
  return config.substr(0, config.rfind('/') + 1) + file;
}

} // namespace

PropertySet parseConfig(std::string_view contents, const std::string &path) {
  if (contents.size() > mostFileBytes)
    throw std::invalid_argument(printable(path) + ": a settings file may have at most " +
                                std::to_string(mostFileBytes >> 20) + " MiB");
  std::string text;
  try {
    text = decodeTextFile(contents);
  } catch (const std::invalid_argument &error) {
    throw std::invalid_argument(printable(path) + ": " + error.what());
  }
  refuseDeepKeys(text, path);
  toml::table document;
  try {
    document = toml::parse(text);
  } catch (const toml::parse_error &error) {
    unsigned line = error.source().begin.line;
    throw std::invalid_argument(placeIn(path, line) + ": not valid TOML (" +
                                printable(error.description()) + ")" +
                                adviceOn(lineOf(text, line)));
  }

  Entries entries;
  collect(document, "", path, entries);
  PropertySet properties;
  for (const auto &[line, entry] : entries) {
    std::string origin = placeIn(path, line);
    std::string key = keyOf(entry.path), value = textOf(*entry.value, key, origin);
    properties.set(entry.path, key == "kernel" ? besideConfig(value, path) : value, origin);
  }
  return properties;
}

PropertySet readConfigFile(const std::string &path) {
  std::string contents;
  // Of a file that is too large, `parseConfig` names the limit.
  int error = readFile(path, mostFileBytes, contents);
  if (error != 0 && error != EFBIG)
    throw std::invalid_argument("TORNADO_CONFIG: cannot read " + inQuotes(path) + ": " +
                                std::strerror(error));
  return parseConfig(contents, path);
}

} // namespace tornado::runtime
