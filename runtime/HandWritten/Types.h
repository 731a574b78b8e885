// Compares the host's types with those of a kernel's parameters.
#ifndef TORNADO_RUNTIME_HANDWRITTEN_TYPES_H
#define TORNADO_RUNTIME_HANDWRITTEN_TYPES_H

#include "tornado/Bundle/DataType.h"

#include <optional>
#include <string>

namespace tornado::runtime {

using bundle::DataType;

/// A type of OpenCL C. Whether an integer has a sign changes no bit, and is left out.
struct KernelType {
  /// For a vector, that of its lanes.
  DataType lane;
  std::uint64_t size = 0;

  bool takesValue(DataType given) const;
  /// Whether a pointer to this type may see an array of the other.
  bool takesElements(DataType given) const;
};

std::optional<KernelType> builtInType(std::string_view name);

/// Such as "float" or "32-bit integer".
std::string nameOf(DataType type);

} // namespace tornado::runtime

#endif
