#ifndef TORNADO_RUNTIME_SUPPORT_PROPERTYLIST_H
#define TORNADO_RUNTIME_SUPPORT_PROPERTYLIST_H

#include "Support/Properties.h"

namespace tornado::runtime {

/// Reads the syntax of TORNADO_SET. Throws std::invalid_argument, with a message for the user.
PropertySet parsePropertyList(std::string_view list);

} // namespace tornado::runtime

#endif
