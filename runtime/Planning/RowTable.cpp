#include "Planning/RowTable.h"

#include <bit>

namespace tornado::runtime {

static bool hasRanges(const bundle::Array &array, const ArrayUse &use) {
  return array.isLinked || use.isOneBlock;
}

std::size_t slotsFor(const bundle::Array &array, const ArrayUse &use) {
  return hasRanges(array, use) ? std::max<std::size_t>(use.rows.size(), 1)
                               : std::bit_ceil(2 * use.rows.size() + 1);
}

std::vector<Row> tableOfRows(const bundle::Array &array, const ArrayUse &use,
                             const std::function<std::int64_t(ByteRange)> &offsetOf) {
  std::vector<Row> slots(slotsFor(array, use));
  if (hasRanges(array, use)) {
    std::ranges::transform(use.rows, slots.begin(), [&](const auto &entry) {
      ByteRange bytes = entry.second.bytes;
      return Row{std::int64_t(bytes.begin), offsetOf(bytes), 0, std::int64_t(sizeOf(bytes))};
    });
    return slots;
  }
  for (const auto &[pointer, row] : use.rows) {
    // This follows the kernel's `find_row`.
    std::size_t slot = pointer * 0x9e3779b97f4a7c15 >> 24, mask = slots.size() - 1;
    while (slots[slot & mask].pointer)
      ++slot;
    auto low = std::int64_t(row.bytes.begin - pointer);
    slots[slot & mask] = {std::int64_t(pointer), offsetOf(row.bytes) - low, low,
                          std::int64_t(row.bytes.end - pointer)};
  }
  return slots;
}

} // namespace tornado::runtime
