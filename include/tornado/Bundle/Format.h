// The stored form of a bundle. lib/Bundle/README.md describes it.
#ifndef TORNADO_BUNDLE_FORMAT_H
#define TORNADO_BUNDLE_FORMAT_H

#include "tornado/Bundle/Bundle.h"

#include <stdexcept>
#include <string_view>

namespace tornado::bundle {

struct FormatError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

std::string write(const Bundle &bundle);

/// Throws FormatError unless `text` starts with a whole, consistent bundle of a known version.
Bundle read(std::string_view text);

/// Reads the bundles that lie anywhere in a file, such as an object file or a program.
std::vector<Bundle> readEmbedded(std::string_view file);

/// Throws FormatError if an index or a size is out of range.
void verify(const Kernel &kernel);
void verify(const Guard &guard);

std::uint64_t hash(std::string_view bytes);

} // namespace tornado::bundle

#endif
