#include "Planning/RowTable.h"

#include "Footprint/Uniforms.h"

#include <bit>

namespace tornado::runtime {

std::size_t pointersOf(const ArrayUse &use) {
  std::size_t count = use.tables.empty() ? use.rows.size() : 0;
  for (const Scan &table : use.tables)
    count += sizeOf(table.bytes) / table.stride + 1;
  return count;
}

std::size_t slotsFor(const bundle::Array &array, const ArrayUse &use) {
  return array.isLinked ? std::max<std::size_t>(use.rows.size(), 1)
                        : std::bit_ceil(2 * pointersOf(use) + 1);
}

std::vector<Row> tableOfRows(const bundle::Array &array, const ArrayUse &use,
                             const std::function<std::int64_t(ByteRange)> &offsetOf) {
  std::vector<Row> slots(slotsFor(array, use));
  if (array.isLinked) {
    std::ranges::transform(use.rows, slots.begin(), [&](const auto &entry) {
      ByteRange bytes = entry.second.bytes;
      return Row{std::int64_t(bytes.begin), offsetOf(bytes), 0, std::int64_t(sizeOf(bytes))};
    });
    return slots;
  }
  auto insert = [&](std::uintptr_t pointer, ByteRange bytes, std::int64_t offset) {
    // This follows the kernel's `find_row`.
    std::size_t slot = pointer * 0x9e3779b97f4a7c15 >> 24, mask = slots.size() - 1;
    while (slots[slot & mask].pointer && slots[slot & mask].pointer != std::int64_t(pointer))
      ++slot;
    auto low = std::int64_t(bytes.begin - pointer);
    slots[slot & mask] = {std::int64_t(pointer), offset - low, low,
                          std::int64_t(bytes.end - pointer)};
  };
  for (const auto &[pointer, row] : use.rows) {
    std::int64_t offset = offsetOf(row.bytes);
    if (use.tables.empty())
      insert(pointer, row.bytes, offset);
    for (const Scan &table : use.tables)
      for (ByteRange entry{table.bytes.begin, table.bytes.begin + sizeof pointer};
           entry.end <= table.bytes.end; entry = shifted(entry, std::intptr_t(table.stride)))
        if (std::uintptr_t own = bitsAt(entry))
          insert(own, row.bytes, offset);
  }
  return slots;
}

} // namespace tornado::runtime
