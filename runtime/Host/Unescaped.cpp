#include "Host/Unescaped.h"

#include <array>
#include <atomic>
#include <span>

namespace tornado::runtime {

/// They are noted while the executable starts. Any beyond these count as escaped.
static constinit std::array<ByteRange, 256> unescapedVariables{};
static constinit std::atomic<std::size_t> unescapedCount = 0;

void noteUnescapedVariable(ByteRange variable) {
  if (unescapedCount == unescapedVariables.size())
    return;
  unescapedVariables[unescapedCount] = variable;
  ++unescapedCount;
}

ByteRange unescapedObjectAt(std::uintptr_t address) {
  for (ByteRange variable : std::span(unescapedVariables).first(unescapedCount))
    if (variable.begin <= address && address < variable.end)
      return variable;
  return unescapedBlockAt(address);
}

} // namespace tornado::runtime
