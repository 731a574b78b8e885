#include "Checks/Trace.h"

#include <cstring>

namespace tornado::runtime {
namespace {

constexpr unsigned useBits = 28, visitorBits = 64 - useBits;
constexpr std::size_t poolWord = 8, mostCellBytes = 256 << 20;

[[noreturn]] void cannotTrace(const std::string &reason) {
  throw Fallback(Fallback::Kind::Expected, reason);
}

/// As far as an array is there, even if its subscripts are sure to go further.
ByteRange existingPart(const CheckedRun &run, Index array, std::uintptr_t base, ByteRange used) {
  if (std::optional<Object> object = run.objectOf(array, base, used))
    used = intersection(used, object->bytes);
  ByteRange readable;
  for (ByteRange part : readablePartsOf(used))
    readable = hull(readable, part);
  return readable;
}

Footprint footprintToTrace(const CheckedRun &run) {
  Footprint footprint = run.footprint;
  Wide iterations = 1;
  for (Index region : std::span(run.kernel.nest).first(run.loop.data.counters.size())) {
    if (!footprint.trips[region])
      cannotTrace("the number of its inner iterations is not known");
    iterations *= footprint.trips[region]->high;
    if (iterations >= UINT32_MAX || (iterations + 1) * run.kernel.accesses.size() >> visitorBits)
      cannotTrace("it has too many iterations to tell them apart");
  }

  for (Index array = 0; array < footprint.arrays.size(); ++array) {
    ArrayUse &use = footprint.arrays[array];
    if (run.kernel.arrays[array].storage != bundle::Storage::Private && !isEmpty(use.bytes))
      use.bytes = existingPart(run, array, use.base, use.bytes);
    for (auto &[pointer, row] : use.rows)
      row.bytes = existingPart(run, array, pointer, row.bytes);
    std::erase_if(use.rows, [](const auto &row) { return isEmpty(row.second.bytes); });
  }
  return footprint;
}

Properties inBlocks() {
  Properties properties;
  properties.scheme = Scheme::Coarse;
  return properties;
}

} // namespace

Trace::Trace(CheckedRun &run, const DeviceInfo &device, Queue &queue)
    : run(run), queue(queue), properties(inBlocks()),
      plan(footprintToTrace(run), run.loop.data.counters.size(), {device, properties}),
      call(plan, queue, {}, /*maySpecialise=*/false) {
  fillPool();
  for (Index array = 0; array < plan.arrays.size(); ++array) {
    const ArrayUse &use = plan.footprint.arrays[array];
    bool isPrivate = run.kernel.arrays[array].storage == bundle::Storage::Private;
    views.push_back({std::int64_t(use.base), isPrivate ? 0 : offsetInPool(use.base, use.bytes),
                     plan.arrays[array].low, plan.arrays[array].high});
    ByteRange extent = extentOf(use);
    if (!isPrivate && !isEmpty(extent) &&
        (plan.demands.needsPool || plan.demands.segments[plan.demands.segmentOf(extent)].isWritten))
      cellSize = std::min<std::size_t>(cellSize, run.kernel.arrays[array].granule);
  }
}

void Trace::fillPool() {
  const std::vector<Segment> &segments = plan.demands.segments;
  locations.resize(segments.size());
  std::size_t size = 0;
  for (bool isWritten : {true, false})
    for (std::size_t index = 0; index < segments.size(); ++index) {
      ByteRange bytes = segments[index].bytes;
      if (segments[index].isWritten != isWritten)
        continue;
      // Each byte keeps its place within a word.
      locations[index].offset = std::int64_t(size + bytes.begin % poolWord);
      if (isWritten)
        writtenSegments[size] = bytes.begin - bytes.begin % poolWord;
      size = roundUp(locations[index].offset + sizeOf(bytes), poolWord);
      writtenBytes = isWritten ? size : writtenBytes;
    }
  const DeviceInfo &device = plan.target.device;
  if (size > std::min(device.maxBufferBytes, device.memoryBytes / 2))
    cannotTrace("a copy of its " + std::to_string(size) + " bytes does not fit the device");

  contents.resize(size + poolWord);
  for (Index array = 0; array < plan.arrays.size(); ++array)
    forEachPart(plan.footprint, array, [&](std::uintptr_t, ByteRange used) {
      for (ByteRange part : readablePartsOf(used))
        std::memcpy(&contents[offsetInPool(part.begin, part)], pointerTo(part), sizeOf(part));
    });
  pool = queue.allocate(contents.size());
  for (Location &location : locations) {
    location.buffer = pool.get();
    location.bufferBytes = contents.size();
  }
}

std::int64_t Trace::offsetInPool(std::uintptr_t base, ByteRange within) const {
  if (isEmpty(within))
    return 0;
  std::size_t index = plan.demands.segmentOf(within);
  return locations[index].offset + std::int64_t(base - plan.demands.segments[index].bytes.begin);
}

std::uintptr_t Trace::addressOf(std::size_t offset) const {
  auto [start, address] = *std::prev(writtenSegments.upper_bound(offset));
  return address + (offset - start);
}

std::vector<Trace::Cell> Trace::watch(ByteRange window) {
  std::vector<Cell> cells(sizeOf(window) / cellSize);
  std::size_t cellBytes = cells.size() * sizeof(Cell), viewBytes = views.size() * sizeof(View);
  std::size_t scalarsAt = sizeof(Header) + viewBytes,
              cellsAt = scalarsAt + run.loop.data.earlyReads.size() * sizeof(ScalarUses),
              originalsAt = cellsAt + cellBytes;
  Header header{.begin = std::int64_t(window.begin),
                .end = std::int64_t(window.end),
                .cellSize = std::int64_t(cellSize),
                .accesses = std::ssize(run.kernel.accesses),
                .cells = std::int64_t(cellsAt),
                .originals = std::int64_t(originalsAt),
                .scalars = std::int64_t(scalarsAt)};
  std::unique_ptr<Buffer> record = queue.allocate(originalsAt + sizeOf(window));
  queue.write(*record, 0, &header, {sizeof header});
  if (!views.empty())
    queue.write(*record, sizeof header, views.data(), {viewBytes});
  queue.write(*pool, 0, contents.data(), {contents.size()});
  if (originalsAt > scalarsAt)
    queue.zero(*record, scalarsAt, originalsAt - scalarsAt);
  if (!cells.empty())
    queue.copy(*record, originalsAt, *pool, window.begin, sizeOf(window));

  call.place(locations);
  call.runAloneWith(*record);
  call.enqueue(run.uniforms);
  try {
    call.readResults();
  } catch (const Fallback &fault) {
    // After a failure, the host's loop would not have come to the later iterations.
    if (fault.kind != Fallback::Kind::Failure)
      sharedScalar = readScalars(*record, scalarsAt);
    if (!sharedScalar)
      throw;
  }

  queue.read(*record, 0, &header, {sizeof header});
  if (!cells.empty())
    queue.read(*record, cellsAt, cells.data(), {cellBytes});
  auto joined = [&](unsigned low) {
    return header.stray[low + 1] << 32 | std::uint32_t(header.stray[low]);
  };
  if (header.stray[0])
    stray = {~header.stray[0] >> 32, Index(header.stray[0]), joined(1), std::int64_t(joined(3))};
  return cells;
}

std::optional<SharedScalar> Trace::readScalars(const Buffer &record, std::size_t offset) {
  for (Index number = 0; number < run.loop.data.earlyReads.size(); ++number) {
    ScalarUses uses;
    queue.read(record, offset + number * sizeof uses, &uses, {sizeof uses});
    if (uses.reader && uses.writer)
      return SharedScalar{number, ~uses.reader, ~uses.writer};
  }
  return std::nullopt;
}

std::array<Visit, 4> Trace::visitsOf(const Cell &cell) const {
  auto visit = [count = run.kernel.accesses.size()](std::uint64_t visitor, std::uint64_t use) {
    return Visit{visitor / count, Index(visitor % count), std::uint32_t(use)};
  };
  auto byVisitor = [&](std::uint64_t word) {
    return visit(word >> useBits, word << visitorBits >> visitorBits);
  };
  auto byUse = [&](std::uint64_t word) {
    return visit(word << useBits >> useBits, word >> visitorBits);
  };
  return {byUse(~cell[2]), byUse(cell[3]), byVisitor(~cell[0]), byVisitor(cell[1])};
}

void Trace::runForBounds() { watch({}); }

void Trace::runForRaces(const std::function<void(const SharedCell &)> &onSharedCell) {
  if (!writtenBytes)
    return runForBounds();
  std::size_t room = std::min<std::size_t>(mostCellBytes, plan.target.device.maxBufferBytes / 2),
              windowBytes = roundUp(room / sizeof(Cell) * cellSize, poolWord);
  for (ByteRange window; window.end < writtenBytes && !sharedScalar;) {
    window = {window.end, std::min(window.end + windowBytes, writtenBytes)};
    std::vector<Cell> cells = watch(window);
    std::vector<std::byte> after(sizeOf(window));
    queue.read(*pool, window.begin, after.data(), {after.size()});
    for (std::size_t index = 0; index < cells.size(); ++index) {
      const Cell &cell = cells[index];
      if (!cell[1] || ~cell[2] >> visitorBits == cell[3] >> visitorBits)
        continue;
      std::size_t at = index * cellSize;
      std::array<Visit, 4> visits = visitsOf(cell);
      if (visits[2].stamp != visits[3].stamp)
        onSharedCell({addressOf(window.begin + at), visits,
                      std::memcmp(&after[at], &contents[window.begin + at], cellSize) != 0});
    }
  }
}

} // namespace tornado::runtime
