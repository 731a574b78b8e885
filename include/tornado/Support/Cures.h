#ifndef TORNADO_SUPPORT_CURES_H
#define TORNADO_SUPPORT_CURES_H

#include <string_view>

namespace tornado {

/// The cure for a cause that ends with its name, such as `[tornado-dependence]`. Null if the
/// compiler has no reason of that name.
const char *cureFor(std::string_view summary);

} // namespace tornado

#endif
