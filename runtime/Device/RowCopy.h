#ifndef TORNADO_RUNTIME_DEVICE_ROWCOPY_H
#define TORNADO_RUNTIME_DEVICE_ROWCOPY_H

#include "Device/Device.h"
#include "Device/OpenCl.h"

#include <vector>

namespace tornado::runtime {

/// Between rows at their pitch, and the same rows with no gaps.
void packRows(std::byte *packed, const std::byte *spread, Rows rows);
void unpackRows(std::byte *spread, const std::byte *packed, Rows rows);

/// Part of a copy, which begins `column` bytes into the row `row` of the whole.
struct Rectangle {
  std::size_t row = 0, column = 0;
  Rows rows;
};

/// Cuts up rows that begin at `offset`. NVIDIA's driver sees a buffer as lines of one pitch each,
/// and refuses several rows at once unless each lies within a line and the buffer has that whole
/// line.
std::vector<Rectangle> rectanglesOf(std::size_t offset, Rows rows);

struct RowCopy {
  cl_mem buffer;
  std::size_t offset;
  std::byte *host;
  std::size_t hostPitch;
  Rows rows;
  bool isToDevice;
  bool isDetached = false;

  /// Waits for the copy, unless it is detached or is to add the events of its parts, any of which
  /// may fail.
  cl_int enqueue(cl_command_queue queue, std::vector<Owned<cl_event>> *events) const;
  /// For PoCL-Remote 6.0, which takes the host's rows to have no gaps, whatever their pitch. Waits.
  cl_int copyPacked(cl_command_queue queue) const;
};

} // namespace tornado::runtime

#endif
