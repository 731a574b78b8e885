#include "Residency/Packing.h"

#include "Device/BuildGate.h"
#include "Support/Messages.h"
#include "Support/Rounding.h"
#include "Support/Settings.h"
#include "tornado/Bundle/Format.h"

#include <atomic>
#include <cstring>

namespace tornado::runtime {
namespace {

/// As in the kernel. `packed` is where its rows start among the packed bytes.
struct Piece {
  std::uint64_t offset, pitch;
  std::uint32_t packed, rowBytes;
};

constexpr const char *packingSource = R"(
typedef struct { ulong offset, pitch; uint packed, row_bytes; } piece_t;

kernel void pack(global uchar *array, global uchar *parcel, uint4 shape) {
  uint count = shape.x, bytes = shape.y, unit = shape.z, is_to_array = shape.w;
  global const piece_t *pieces = (global const piece_t *)parcel;
  global uchar *packed = parcel + count * sizeof(piece_t);
  for (uint at = get_global_id(0) * unit; at < bytes; at += get_global_size(0) * unit) {
    uint low = 0;
    for (uint high = count; high - low > 1;) {
      uint middle = (low + high) / 2;
      if (pieces[middle].packed <= at) low = middle; else high = middle;
    }
    piece_t piece = pieces[low];
    uint within = at - piece.packed, row = within / piece.row_bytes;
    global uchar *place = array + piece.offset + row * piece.pitch + (within - row * piece.row_bytes);
    global uchar *to = is_to_array ? place : packed + at, *from = is_to_array ? packed + at : place;
    if (unit == 4) *(global uint *)to = *(global uint *)from; else *to = *from;
  }
}
)";

/// What one copy carries: a table of pieces, and then their bytes.
struct Parcel {
  Parcel(const IntervalSet &bytes, std::uintptr_t origin) {
    constexpr std::size_t mostBytes = 8 << 20;
    for (ByteRange range : bytes) {
      range.end = std::min(range.end, range.begin + (mostBytes - packedBytes));
      if (isEmpty(range))
        break;
      ranges.push_back(range);
      packedBytes += sizeOf(range);
      if (((range.begin - origin) | sizeOf(range)) % unit)
        unit = 1;
    }
    std::uint32_t packed = 0;
    for (std::span<const ByteRange> rest = ranges; !rest.empty();) {
      Rows rows = leadingRows(rest);
      pieces.push_back({rest[0].begin - origin, rows.pitch, packed, std::uint32_t(rows.bytes)});
      packed += rows.bytes * rows.count;
      rest = rest.subspan(rows.count);
    }
  }

  std::size_t tableBytes() const { return pieces.size() * sizeof(Piece); }

  std::vector<ByteRange> ranges;
  std::vector<Piece> pieces;
  std::uint32_t packedBytes = 0, unit = 4;
};

void runPackingKernel(const Packer &packer, const Parcel &parcel, const Buffer &carrier,
                      bool isToArray) {
  // A driver may build the kernel again for each size of group, and for a wider grid.
  constexpr std::size_t largestGroup = 128, mostItems = 48 << 10;
  static const std::uint64_t hash = bundle::hash(packingSource);
  // The host waits for its data, so this build cannot be postponed.
  BuildGate open([](const BuildGate::Build &) { return true; });
  Kernel &kernel = packer.queue.kernel(packingSource, hash, "-cl-std=CL1.2", "pack", {});
  std::array<std::uint32_t, 4> shape{std::uint32_t(parcel.pieces.size()), parcel.packedBytes,
                                     parcel.unit, isToArray};
  std::array<KernelArgument, 3> arguments{&packer.buffer, &carrier,
                                          std::as_bytes(std::span(shape))};
  std::size_t group = std::min(largestGroup, kernel.maxGroupSize());
  std::size_t items = std::min<std::size_t>(parcel.packedBytes / parcel.unit, mostItems);
  packer.queue.run(kernel, arguments, {{divideUp(items, group), 1, 1}, {group, 1, 1}}, {});
}

template <class Move> IntervalSet inParcels(const Packer &packer, IntervalSet bytes, Move move) {
  try {
    while (!bytes.empty()) {
      Parcel parcel(bytes, packer.origin);
      move(parcel, *packer.queue.allocate(parcel.tableBytes() + parcel.packedBytes));
      bytes.remove(ByteRange{parcel.ranges.front().begin, parcel.ranges.back().end});
    }
  } catch (const DeviceError &error) {
    if (settings().logFallback)
      logLine("'" + packer.copy.array + "' moves piece by piece: " + error.what());
  }
  return bytes;
}

} // namespace

Rows leadingRows(std::span<const ByteRange> ranges) {
  Rows rows{sizeOf(ranges[0]), 1, ranges.size() > 1 ? ranges[1].begin - ranges[0].begin : 0};
  while (rows.count < ranges.size() && sizeOf(ranges[rows.count]) == rows.bytes &&
         ranges[rows.count].begin - ranges[rows.count - 1].begin == rows.pitch)
    ++rows.count;
  return rows;
}

bool isWorthPacking(const IntervalSet &bytes, std::size_t commands) {
  // Packing takes three commands, and the host copies this much more in the time of one.
  constexpr std::size_t fewestCommands = 8, bytesPerCommand = 32 << 10;
  constexpr std::size_t commandsBeforeBuilding = 1024;
  static constinit std::atomic<std::size_t> commandsSoFar = 0;
  return commands >= fewestCommands && !PackingBan::exists() &&
         bytes.bytes() < commands * bytesPerCommand &&
         (commandsSoFar += commands) >= commandsBeforeBuilding;
}

IntervalSet Packer::send(const IntervalSet &bytes,
                         const std::function<const std::byte *(std::uintptr_t)> &source) const {
  return inParcels(*this, bytes, [&](const Parcel &parcel, const Buffer &carrier) {
    std::vector<std::byte> staged(parcel.tableBytes() + parcel.packedBytes);
    std::memcpy(staged.data(), parcel.pieces.data(), parcel.tableBytes());
    for (std::size_t at = parcel.tableBytes(); ByteRange range : parcel.ranges)
      std::memcpy(&staged[std::exchange(at, at + sizeOf(range))], source(range.begin),
                  sizeOf(range));
    Period period = queue.write(carrier, 0, staged.data(), {staged.size()});
    runPackingKernel(*this, parcel, carrier, true);
    copy.add(parcel.packedBytes, period);
  });
}

IntervalSet Packer::fetch(const IntervalSet &bytes,
                          const std::function<void(ByteRange, const std::byte *)> &store) const {
  return inParcels(*this, bytes, [&](const Parcel &parcel, const Buffer &carrier) {
    queue.write(carrier, 0, parcel.pieces.data(), {parcel.tableBytes()});
    runPackingKernel(*this, parcel, carrier, false);
    std::vector<std::byte> staged(parcel.packedBytes);
    copy.add(staged.size(),
             queue.read(carrier, parcel.tableBytes(), staged.data(), {staged.size()}));
    for (std::size_t at = 0; ByteRange range : parcel.ranges)
      store(range, &staged[std::exchange(at, at + sizeOf(range))]);
  });
}

} // namespace tornado::runtime
