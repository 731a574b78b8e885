// Writes and reads structures as text: numbers in decimal, and strings and lists after their
// lengths. A structure takes part by a `fields(archive, value)` that serves both directions.
#ifndef TORNADO_BUNDLE_ARCHIVE_H
#define TORNADO_BUNDLE_ARCHIVE_H

#include "tornado/Bundle/Format.h"

#include <charconv>
#include <type_traits>

namespace tornado::bundle {

class Writer {
public:
  std::string text;

  template <class... Values> void operator()(const Values &...values) { (put(values), ...); }

private:
  void put(const std::string &value) { text += std::to_string(value.size()) + ':' + value + '\n'; }

  template <class T> void put(const std::vector<T> &values) {
    put(values.size());
    for (const T &value : values)
      put(value);
    text += '\n';
  }

  template <class T> void put(const T &value) {
    if constexpr (std::is_same_v<T, Index>)
      text += (value == none ? "-1" : std::to_string(value)) + ' ';
    else if constexpr (std::is_scalar_v<T>)
      text += std::to_string(static_cast<std::int64_t>(value)) + ' ';
    else
      fields(*this, const_cast<T &>(value));
  }
};

class Reader {
public:
  explicit Reader(std::string_view text) : rest(text) {}

  template <class... Values> void operator()(Values &...values) { (get(values), ...); }
  bool isAtEnd() const { return rest.find_first_not_of(" \n") == std::string_view::npos; }

private:
  std::int64_t number() {
    rest.remove_prefix(std::min(rest.find_first_not_of(" \n"), rest.size()));
    std::int64_t value = 0;
    auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), value);
    if (error != std::errc() || end == rest.data() + rest.size())
      throw FormatError("a number is missing");
    rest.remove_prefix(end - rest.data() + 1);
    return value;
  }

  std::size_t length() {
    auto value = static_cast<std::uint64_t>(number());
    if (value > rest.size())
      throw FormatError("a length is out of range");
    return value;
  }

  void get(std::string &value) {
    std::size_t size = length();
    value = rest.substr(0, size);
    rest.remove_prefix(size);
  }

  template <class T> void get(std::vector<T> &values) {
    for (std::size_t count = length(); count > 0; --count)
      get(values.emplace_back());
  }

  template <class T> void get(T &value) {
    if constexpr (std::is_enum_v<T>) {
      auto stored = static_cast<std::uint64_t>(number());
      if (stored > static_cast<std::uint64_t>(T::Last))
        throw FormatError("an enumerator is out of range");
      value = static_cast<T>(stored);
    } else if constexpr (std::is_scalar_v<T>) {
      value = static_cast<T>(number());
    } else {
      fields(*this, value);
    }
  }

  std::string_view rest;
};

} // namespace tornado::bundle

#endif
