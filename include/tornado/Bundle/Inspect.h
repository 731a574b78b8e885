#ifndef TORNADO_BUNDLE_INSPECT_H
#define TORNADO_BUNDLE_INSPECT_H

#include "tornado/Bundle/Bundle.h"

#include <iosfwd>
#include <string_view>

namespace tornado::bundle {

/// What the kernel does with an array, such as "read and written".
std::string describeUse(const Kernel &kernel, Index array);

/// Describes the loops of every bundle in a file. Throws if there is none, or a damaged one.
void inspect(std::string_view fileContents, bool showKernels, std::ostream &out);

} // namespace tornado::bundle

#endif
