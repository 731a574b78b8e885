#include "Support/PropertyValues.h"

#include "Support/Encoding.h"
#include "Support/Text.h"

#include <charconv>
#include <optional>
#include <stdexcept>

namespace tornado::runtime {
namespace {

/// What a value's reader throws. The text ends the message.
struct BadValue {
  std::string advice;
};

std::string replaced(std::string text, char from, char to) {
  std::ranges::replace(text, from, to);
  return text;
}

/// In lower case, and with plain spaces for the no-break ones that come with pasted text.
std::string normalised(std::string_view value) {
  constexpr std::string_view noBreak = "\xC2\xA0";
  std::string plain;
  for (char byte : value) {
    plain += byte;
    if (plain.ends_with(noBreak))
      plain.replace(plain.size() - noBreak.size(), noBreak.size(), " ");
  }
  return lowerCase(trimmed(plain));
}

/// The names are in the order of the enumeration.
template <class Enum>
Enum readWord(const std::string &value, const std::vector<std::string> &names) {
  auto found = std::ranges::find(names, replaced(replaced(value, '_', '-'), ' ', '-'));
  if (found == names.end())
    throw BadValue{suggestion(value, names)};
  return static_cast<Enum>(found - names.begin());
}

std::optional<bundle::Variant::Kind> readVariant(const std::string &value) {
  using Kind = bundle::Variant::Kind;
  std::vector<std::string> names(bundle::variantNames, bundle::variantNames + int(Kind::Explicit));
  names.emplace_back("auto");
  auto kind = readWord<Kind>(value, names);
  return kind < Kind::Explicit ? std::optional(kind) : std::nullopt;
}

template <class Number> std::optional<Number> readNumber(const std::string &text) {
  Number number = 0;
  auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size())
    return std::nullopt;
  return number;
}

/// Up to three sizes with an x between them. Those left out are `rest`.
std::optional<std::array<std::size_t, 3>> readSizes(const std::string &value, std::size_t rest) {
  std::array<std::size_t, 3> sizes = {rest, rest, rest};
  std::size_t start = 0;
  for (std::size_t &size : sizes) {
    std::size_t end = value.find('x', start);
    // 16 bits are beyond any device, and keep the product from overflowing.
    size = readNumber<std::uint16_t>(trimmed(value.substr(start, end - start))).value_or(0);
    if (size == 0)
      break;
    if (end == std::string::npos)
      return sizes;
    start = end + 1;
  }
  return std::nullopt;
}

std::array<std::size_t, 3> readLocal(const std::string &value) {
  if (auto sizes = value == "auto" ? std::array<std::size_t, 3>{} : readSizes(value, 1))
    return *sizes;
  throw BadValue{"; expected auto, or up to three sizes from 1 to 65535, such as 256 or 16x4"};
}

std::array<std::size_t, 3> readTile(const std::string &value) {
  if (value == "auto" || value == "off")
    return {};
  if (auto sizes = readSizes(value, 0))
    return *sizes;
  throw BadValue{"; expected auto, off, or rows, columns and steps, such as 128x64x16"};
}

std::size_t readThreads(const std::string &value) {
  if (auto count = value == "auto" ? 0 : readNumber<std::size_t>(value))
    return *count;
  throw BadValue{"; expected auto, or a whole number such as 65536"};
}

std::vector<KernelSetting::Size> readGrid(std::string value) {
  std::vector<KernelSetting::Size> grid;
  auto isWellFormed = [](const KernelSetting::Size &size) {
    return size.divisor != 0 && !size.name.empty() &&
           lowerCase(size.name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") ==
               std::string::npos;
  };
  while (!(value = trimmed(value)).empty()) {
    std::string word = value.substr(0, value.find_first_of(" \t"));
    value.erase(0, word.size());
    std::size_t slash = word.find('/');
    KernelSetting::Size &size = grid.emplace_back();
    size.name = word.substr(0, slash);
    if (slash != std::string::npos)
      size.divisor = readNumber<std::uint32_t>(word.substr(slash + 1)).value_or(0);
  }
  if (grid.empty() || grid.size() > 3 || !std::ranges::all_of(grid, isWellFormed))
    throw BadValue{"; expected up to three numbers or names, each with an optional divisor, such "
                   "as 'columns/4 rows'"};
  for (KernelSetting::Size &size : grid)
    if (std::optional<std::uint32_t> number = readNumber<std::uint32_t>(size.name))
      size = {"", *number, size.divisor};
  return grid;
}

double bytesInUnit(const std::string &unit) {
  if (unit.empty() || unit == "b" || unit == "byte" || unit == "bytes")
    return 1;
  double binary = 1, metric = 1;
  for (std::string prefix : {"k", "m", "g", "t"}) {
    binary *= 1024;
    metric *= 1000;
    if (unit == prefix || unit == prefix + "i" || unit == prefix + "ib")
      return binary;
    if (unit == prefix + "b")
      return metric;
  }
  const std::vector<std::string> units = {"KiB", "MiB", "GiB", "TiB", "kB", "MB", "GB", "TB", "B"};
  throw BadValue{", for its unit" + suggestion(unit, units)};
}

std::uint64_t readSize(const std::string &value) {
  if (value == "auto")
    return 0;
  std::size_t unitStart = value.find_last_of("0123456789") + 1;
  if (auto number = readNumber<double>(value.substr(0, unitStart))) {
    double bytes = *number * bytesInUnit(trimmed(value.substr(unitStart)));
    if (bytes == 0 || (bytes >= 1 && bytes < 0x1p63))
      return static_cast<std::uint64_t>(bytes);
  }
  throw BadValue{"; expected auto, or a size such as 512MiB, 1.5GB or 4096"};
}

/// A setting, with its value normalised.
struct Given {
  const std::string &value;
  const PropertySet::Setting &setting;
};

void readDevice(Properties &properties, Given given) {
  if (given.value.empty())
    throw BadValue{"; expected auto, gpu, cpu, all, host, an index or part of a name"};
  properties.device = given.value;
  properties.deviceOrigin = given.setting.origin;
}

void readKernel(Properties &properties, Given given) {
  if (given.value.empty())
    throw BadValue{"; expected auto, or the path of a file of OpenCL C"};
  properties.kernel.file = given.value == "auto" ? "" : given.setting.value;
  properties.kernel.origin = given.value == "auto" ? "" : given.setting.origin;
}

void readKernelDevice(Properties &properties, Given given) {
  if (given.value.empty() || given.value == "host")
    throw BadValue{"; expected auto, gpu, cpu, an index or part of a name"};
  properties.kernel.device = given.value;
}

struct Property {
  std::string_view key;
  void (*read)(Properties &, Given);
};

constexpr Property allProperties[] = {
    {"device", readDevice},
    {"scheme",
     [](Properties &to, Given given) {
       to.scheme = readWord<Scheme>(given.value, {"auto", "serial", "fine", "coarse"});
     }},
    {"variant", [](Properties &to, Given given) { to.variant = readVariant(given.value); }},
    {"mode",
     [](Properties &to, Given given) {
       to.mode = readWord<Mode>(given.value, {"blocking", "in-order", "out-of-order"});
     }},
    {"local", [](Properties &to, Given given) { to.local = readLocal(given.value); }},
    {"threads", [](Properties &to, Given given) { to.threads = readThreads(given.value); }},
    {"tile",
     [](Properties &to, Given given) {
       to.tile = readTile(given.value);
       to.mayTile = given.value != "off";
     }},
    {"library",
     [](Properties &to, Given given) {
       to.library = readWord<Switch>(given.value, {"auto", "off", "on"});
     }},
    {"memory_limit", [](Properties &to, Given given) { to.memoryLimit = readSize(given.value); }},
    {"build_options", [](Properties &to, Given given) { to.buildOptions = given.setting.value; }},
    {"kernel", readKernel},
    {"kernel_device", readKernelDevice},
    {"kernel_grid",
     [](Properties &to, Given given) { to.kernel.grid = readGrid(given.setting.value); }},
};

} // namespace

std::vector<std::string> keysOfProperties() {
  std::vector<std::string> keys;
  for (const Property &property : allProperties)
    keys.emplace_back(property.key);
  return keys;
}

std::string keyOf(std::string_view path) {
  return replaced(lowerCase(trimmed(path.substr(path.rfind('.') + 1))), '-', '_');
}

void applyProperty(Properties &properties, const std::string &key,
                   const PropertySet::Setting &setting) try {
  const Property *property = std::ranges::find(allProperties, key, &Property::key);
  if (property == std::end(allProperties))
    throw std::invalid_argument(setting.origin + ": unknown key " + inQuotes(key) +
                                suggestion(key, keysOfProperties()));
  property->read(properties, {normalised(setting.value), setting});
} catch (const BadValue &bad) {
  throw std::invalid_argument(setting.origin + ": " + inQuotes(setting.value) +
                              " is not a valid value of " + inQuotes(key) + bad.advice);
}

} // namespace tornado::runtime
