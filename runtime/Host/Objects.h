// In C and C++, arithmetic on a pointer does not lead out of its object. So an access whose
// subscript cannot be foreseen still stays within one heap block, variable or mapping.
#ifndef TORNADO_RUNTIME_HOST_OBJECTS_H
#define TORNADO_RUNTIME_HOST_OBJECTS_H

#include "Host/HostMemory.h"

namespace tornado::runtime {

/// What is known of the object that a pointer points into, or just past.
class PointedObject {
public:
  explicit PointedObject(std::uintptr_t pointer);

  /// False only if the bytes certainly belong to another object.
  bool mayHold(ByteRange bytes) const;

private:
  /// No object lies in two of these.
  enum class Area { Stack, MainHeap, Statics, Other };

  static Area areaOf(std::uintptr_t address);
  std::optional<ByteRange> extentAt(std::uintptr_t address) const;

  std::uintptr_t pointer;
  Area area;
  std::optional<ByteRange> extent;
};

} // namespace tornado::runtime

#endif
