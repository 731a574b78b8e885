// The table in which a kernel looks up the host's pointers: by their hashes for rows, and by their
// order for the ranges of a linked structure. Rows that lie in one block are one such range.
#ifndef TORNADO_RUNTIME_PLANNING_ROWTABLE_H
#define TORNADO_RUNTIME_PLANNING_ROWTABLE_H

#include "Footprint/Footprint.h"

#include <functional>

namespace tornado::runtime {

/// As the kernel's `row_t`.
struct Row {
  std::int64_t pointer = 0, origin = 0, low = 0, high = 0;
};

std::size_t slotsFor(const bundle::Array &array, const ArrayUse &use);
/// `offsetOf` tells where some of the host's bytes start in the array's buffer.
std::vector<Row> tableOfRows(const bundle::Array &array, const ArrayUse &use,
                             const std::function<std::int64_t(ByteRange)> &offsetOf);

} // namespace tornado::runtime

#endif
