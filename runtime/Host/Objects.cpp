#include "Host/Objects.h"

#include "Host/Mappings.h"

namespace tornado::runtime {

PointedObject::PointedObject(std::uintptr_t pointer)
    : pointer(pointer), area(areaOf(pointer)), extent(extentAt(pointer)) {
  // Variables may lie side by side, so the start of one may be the end of another.
  if (extent && area == Area::Statics && extent->begin == pointer)
    extent->begin = extentAt(pointer - 1).value_or(*extent).begin;
}

PointedObject::Area PointedObject::areaOf(std::uintptr_t address) {
  // The end of an object belongs to its area too.
  ByteRange place{address, address};
  return isInMainHeap(place)       ? Area::MainHeap
         : isOnLiveStack(place)    ? Area::Stack
         : isInLoadedObject(place) ? Area::Statics
                                   : Area::Other;
}

std::optional<ByteRange> PointedObject::extentAt(std::uintptr_t address) const {
  return area == Area::Stack     ? std::nullopt
         : area == Area::Statics ? staticObjectAt(address)
                                 : liveBlockAt(address);
}

bool PointedObject::mayHold(ByteRange bytes) const {
  if (extent)
    return extent->begin < bytes.end && bytes.begin < extent->end;
  if (bytes.begin <= pointer && pointer <= bytes.end)
    return true;
  if (areaOf(bytes.begin) != area)
    return false;
  std::optional<ByteRange> other = extentAt(bytes.begin);
  return !other || (other->begin <= pointer && pointer <= other->end);
}

} // namespace tornado::runtime
