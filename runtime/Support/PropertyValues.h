// The keys of properties, and what each one takes.
#ifndef TORNADO_RUNTIME_SUPPORT_PROPERTYVALUES_H
#define TORNADO_RUNTIME_SUPPORT_PROPERTYVALUES_H

#include "Support/Properties.h"

namespace tornado::runtime {

/// The key of a path such as "s0.Memory-Limit", as the docs spell it. It may be unknown.
std::string keyOf(std::string_view path);

/// Throws std::invalid_argument, with a message for the user, for an unknown key or a bad value.
void applyProperty(Properties &properties, const std::string &key,
                   const PropertySet::Setting &setting);

std::vector<std::string> keysOfProperties();

} // namespace tornado::runtime

#endif
