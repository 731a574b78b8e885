// As much of a type as can be compared between the host's language and OpenCL C.
#ifndef TORNADO_BUNDLE_DATATYPE_H
#define TORNADO_BUNDLE_DATATYPE_H

#include <cstdint>

namespace tornado::bundle {

struct DataType {
  enum class Kind : std::uint8_t { Other, Integer, Floating, Pointer, Last = Pointer };
  Kind kind = Kind::Other;
  std::uint64_t size = 0;

  bool operator==(const DataType &) const = default;
};

/// How a variable holds its data. A container counts as a pointer.
enum class Holding : std::uint8_t { Number, Pointer, Array, Last = Array };

} // namespace tornado::bundle

#endif
