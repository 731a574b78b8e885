#include "Device/RowCopy.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace tornado::runtime {

void packRows(std::byte *packed, const std::byte *spread, Rows rows) {
  for (std::size_t row = 0; row < rows.count; ++row)
    std::memcpy(packed + row * rows.bytes, spread + row * rows.pitch, rows.bytes);
}

void unpackRows(std::byte *spread, const std::byte *packed, Rows rows) {
  for (std::size_t row = 0; row < rows.count; ++row)
    std::memcpy(spread + row * rows.pitch, packed + row * rows.bytes, rows.bytes);
}

std::vector<Rectangle> rectanglesOf(std::size_t offset, Rows rows) {
  std::vector<Rectangle> parts;
  if (rows.count > 1) {
    std::size_t inLine = std::min(rows.bytes, rows.pitch - offset % rows.pitch);
    parts.push_back({0, 0, {inLine, rows.count - 1, rows.pitch}});
    if (inLine < rows.bytes)
      parts.push_back({0, inLine, {rows.bytes - inLine, rows.count - 1, rows.pitch}});
  }
  parts.push_back({rows.count - 1, 0, {rows.bytes}});
  return parts;
}

cl_int RowCopy::enqueue(cl_command_queue queue, std::vector<Owned<cl_event>> *events) const {
  for (const Rectangle &part : rectanglesOf(offset, rows)) {
    std::size_t at = offset + part.row * rows.pitch + part.column;
    std::byte *memory = host + part.row * hostPitch + part.column;
    cl_bool waits = !events && !isDetached;
    cl_event event = nullptr, *end = events ? &event : nullptr;
    auto call = [&](auto linear, auto rectangular) {
      if (part.rows.count == 1)
        return linear(queue, buffer, waits, at, part.rows.bytes, memory, 0, nullptr, end);
      std::array<std::size_t, 3> origin{at % rows.pitch, at / rows.pitch, 0}, hostOrigin{},
          region{part.rows.bytes, part.rows.count, 1};
      return rectangular(queue, buffer, waits, origin.data(), hostOrigin.data(), region.data(),
                         rows.pitch, 0, hostPitch, 0, memory, 0, nullptr, end);
    };
    cl_int status = isToDevice ? call(cl().clEnqueueWriteBuffer, cl().clEnqueueWriteBufferRect)
                               : call(cl().clEnqueueReadBuffer, cl().clEnqueueReadBufferRect);
    if (status != CL_SUCCESS)
      return status;
    if (events)
      events->emplace_back(event);
  }
  return CL_SUCCESS;
}

cl_int RowCopy::copyPacked(cl_command_queue queue) const {
  if (rows.count == 1)
    return enqueue(queue, nullptr);
  // Each part lies within the buffer's lines, so it is not cut lengthwise again.
  for (const Rectangle &part : rectanglesOf(offset, rows)) {
    std::size_t bytes = part.rows.bytes;
    std::byte *memory = host + part.row * hostPitch + part.column;
    std::vector<std::byte> packed(bytes * part.rows.count);
    Rows onHost{bytes, part.rows.count, hostPitch};
    if (isToDevice)
      packRows(packed.data(), memory, onHost);
    RowCopy copy{buffer,        offset + part.row * rows.pitch + part.column,
                 packed.data(), bytes,
                 part.rows,     isToDevice};
    if (cl_int status = copy.enqueue(queue, nullptr); status != CL_SUCCESS)
      return status;
    if (!isToDevice)
      unpackRows(memory, packed.data(), onHost);
  }
  return CL_SUCCESS;
}

} // namespace tornado::runtime
