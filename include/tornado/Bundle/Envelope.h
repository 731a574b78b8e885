// A header with a version, a length and a checksum, by which stored data is found and validated.
#ifndef TORNADO_BUNDLE_ENVELOPE_H
#define TORNADO_BUNDLE_ENVELOPE_H

#include <string>
#include <string_view>
#include <vector>

namespace tornado::bundle {

struct Envelope {
  /// A word in capitals.
  std::string_view kind;
  unsigned version;

  std::string seal(std::string_view contents) const;
  /// The contents of the envelope that `text` starts with. Throws FormatError.
  std::string_view open(std::string_view text) const;
  /// The contents of all envelopes of this kind in `file`. Throws FormatError.
  std::vector<std::string_view> findAll(std::string_view file) const;
};

} // namespace tornado::bundle

#endif
