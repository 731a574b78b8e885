#include "tornado/Bundle/Envelope.h"

#include "tornado/Bundle/Format.h"

#include <charconv>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace tornado::bundle {
namespace {

/// Put together at run time, so that a program that links this code holds no false header.
std::string magicOf(std::string_view kind) { return "TORNADO-" + std::string(kind) + ' '; }

std::uint64_t takeNumber(std::string_view &text) {
  std::uint64_t value = 0;
  auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end == text.data() + text.size())
    throw FormatError("its header is incomplete");
  text.remove_prefix(end - text.data() + 1);
  return value;
}

} // namespace

std::uint64_t hash(std::string_view bytes) { return XXH64(bytes.data(), bytes.size(), 0); }

std::string Envelope::seal(std::string_view contents) const {
  return magicOf(kind) + std::to_string(version) + ' ' + std::to_string(contents.size()) + ' ' +
         std::to_string(hash(contents)) + '\n' + std::string(contents);
}

std::string_view Envelope::open(std::string_view text) const {
  std::string magic = magicOf(kind);
  if (!text.starts_with(magic))
    throw FormatError("its header is missing");
  text.remove_prefix(magic.size());
  if (std::uint64_t stored = takeNumber(text); stored != version)
    throw FormatError("its format has version " + std::to_string(stored) +
                      ", and this Tornado reads version " + std::to_string(version) +
                      ", so build the program again");
  std::uint64_t size = takeNumber(text), checksum = takeNumber(text);
  if (size > text.size())
    throw FormatError("it is cut short");
  text = text.substr(0, size);
  if (hash(text) != checksum)
    throw FormatError("its checksum is wrong");
  return text;
}

std::vector<std::string_view> Envelope::findAll(std::string_view file) const {
  std::vector<std::string_view> found;
  std::string magic = magicOf(kind);
  for (std::size_t at = 0; (at = file.find(magic, at)) != std::string_view::npos;) {
    std::string_view contents = found.emplace_back(open(file.substr(at)));
    at = contents.data() + contents.size() - file.data();
  }
  return found;
}

} // namespace tornado::bundle
