#include "Footprint/Extremes.h"

#include "Device/SideBySide.h"
#include "Support/Cores.h"

#include <cstring>
#include <limits>
#include <numeric>
#include <system_error>

namespace tornado::runtime {
namespace {

/// Takes a core far longer to read than a thread takes to start.
constexpr std::size_t smallestPart = 16 << 20;

template <class T> Range extremesOfPart(ByteRange bytes, std::size_t stride) {
  T least = std::numeric_limits<T>::max(), most = std::numeric_limits<T>::min();
  auto visit = [&](auto distance) {
    for (std::uintptr_t at = bytes.begin; at + sizeof(T) <= bytes.end; at += distance) {
      T value;
      std::memcpy(&value, reinterpret_cast<const void *>(at), sizeof value);
      least = std::min(least, value);
      most = std::max(most, value);
    }
  };
  // With a constant stride the loop is vectorised.
  stride == sizeof(T) ? visit(std::integral_constant<std::size_t, sizeof(T)>()) : visit(stride);
  return least <= most ? Range{least, most} : Range{};
}

Range extremesOfPart(ByteRange bytes, std::size_t stride, unsigned bits) {
  return bits <= 8    ? extremesOfPart<std::int8_t>(bytes, stride)
         : bits <= 16 ? extremesOfPart<std::int16_t>(bytes, stride)
         : bits <= 32 ? extremesOfPart<std::int32_t>(bytes, stride)
                      : extremesOfPart<std::int64_t>(bytes, stride);
}

} // namespace

Range extremes(ByteRange bytes, std::size_t stride, unsigned bits) {
  std::size_t mostParts = sizeOf(bytes) / smallestPart;
  if (mostParts < 2 || stride > smallestPart)
    return extremesOfPart(bytes, stride, bits);
  std::vector<Range> parts(std::min<std::size_t>(mostParts, usableCores()));
  std::size_t partBytes = sizeOf(bytes) / stride / parts.size() * stride;
  try {
    runSideBySide(parts.size(), [&](std::size_t part) {
      std::uintptr_t begin = bytes.begin + part * partBytes;
      // Numbers that are wider than their stride reach into the next part.
      std::uintptr_t end =
          part + 1 == parts.size() ? bytes.end : begin + partBytes + sizeof(std::int64_t);
      parts[part] = extremesOfPart({begin, end}, stride, bits);
    });
  } catch (const std::system_error &) {
    return extremesOfPart(bytes, stride, bits);
  }
  return std::reduce(parts.begin(), parts.end(), parts.front(), std::bit_or());
}

} // namespace tornado::runtime
