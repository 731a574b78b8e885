// The names and the sources of a kernel's variants.
#ifndef TORNADO_BUNDLE_VARIANTTEXT_H
#define TORNADO_BUNDLE_VARIANTTEXT_H

#include "tornado/Bundle/Bundle.h"

namespace tornado::bundle {

/// Such as "fine" or "spans-2d". No two variants of a kernel have the same.
std::string nameOf(const Variant &variant);

/// What a driver builds: the prelude and this variant.
std::string programOf(const Kernel &kernel, const Variant &variant);

/// The length of that text.
std::size_t sizeOfProgram(const Kernel &kernel, const Variant &variant);

/// The prelude and each piece once, for questions about all variants.
std::string storedTextOf(const Kernel &kernel);

/// For a person: the prelude, and then each variant under its name and its preconditions.
std::string listingOf(const Kernel &kernel);

} // namespace tornado::bundle

#endif
