#include "Residency/Replica.h"

#include "Residency/Packing.h"
#include "Support/Rounding.h"
#include "Support/Settings.h"
#include "tornado/Bundle/Bundle.h"

#include <atomic>
#include <cstring>

namespace tornado::runtime {
namespace {

using Ranges = std::span<const ByteRange>;

constexpr std::size_t word = 8, line = 128, stagingBytes = 8 << 20, shortestFastRow = 256;

std::atomic<std::uint64_t> &usageOf(const Device &device) {
  static constinit std::array<std::atomic<std::uint64_t>, 64> usage{};
  return usage[device.info().index % usage.size()];
}

/// How many leading ranges are faster to copy in one piece with their gaps.
template <class Predicate> std::size_t leadingCluster(Ranges ranges, Predicate mayCopyGap) {
  constexpr std::size_t widestGap = 256;
  std::size_t count = 1;
  for (; count < ranges.size() && ranges[count].end - ranges[0].begin <= stagingBytes; ++count)
    if (ByteRange gap{ranges[count - 1].end, ranges[count].begin};
        sizeOf(gap) > widestGap || !mayCopyGap(gap))
      break;
  return count;
}

/// Each command costs microseconds, so ranges go as rows or as a cluster where they can.
template <class Predicate, class CopyRows, class CopyCluster>
void inBatches(const IntervalSet &bytes, Predicate mayCopyGap, CopyRows copyRows,
               CopyCluster copyCluster) {
  for (Ranges rest(bytes.begin(), bytes.end()); !rest.empty();) {
    Rows rows = leadingRows(rest);
    std::size_t cluster =
        rows.bytes >= shortestFastRow && rows.count > 2 ? 1 : leadingCluster(rest, mayCopyGap);
    if (cluster > 1)
      copyCluster(rest.first(cluster));
    else
      copyRows(rest[0], rows);
    rest = rest.subspan(cluster > 1 ? cluster : rows.count);
  }
}

/// What such batches would cost, in commands. A driver copies short rows one after the other.
template <class Predicate>
std::size_t commandsFor(const IntervalSet &bytes, Predicate mayCopyGap, bool copiesEachRow) {
  constexpr std::size_t shortRowsPerCommand = 128;
  std::size_t commands = 0;
  inBatches(
      bytes, mayCopyGap,
      [&](ByteRange, Rows rows) {
        commands += copiesEachRow || rows.count == 1 ? rows.count
                    : rows.bytes < shortestFastRow   ? 2 + rows.count / shortRowsPerCommand
                                                     : 2;
      },
      [&](Ranges) { ++commands; });
  return commands;
}

constinit thread_local StoreObserver *storeObserver = nullptr;

} // namespace

StoreObserver::Observation::Observation(StoreObserver &observer) { storeObserver = &observer; }

StoreObserver::Observation::~Observation() { storeObserver = nullptr; }

void storeChanges(ByteRange to, const std::byte *original, const std::byte *changed) {
  constexpr std::size_t block = 64;
  if (storeObserver)
    storeObserver->stored(to, original, changed);
  // Through `volatile`, the compiler cannot store the unchanged bytes along with the others.
  volatile std::byte *host = pointerTo(to);
  for (std::size_t begin = 0; begin < sizeOf(to); begin += block) {
    std::size_t end = std::min(begin + block, sizeOf(to));
    if (std::memcmp(original + begin, changed + begin, end - begin) != 0)
      for (std::size_t at = begin; at < end; ++at)
        if (original[at] != changed[at])
          host[at] = changed[at];
  }
}

Replica::Replica(Device &device, Queue &queue, ByteRange span, ByteRange room,
                 std::uintptr_t lineStart, std::string name)
    : device(device), name(std::move(name)),
      // Each byte keeps its place within a vector, and narrow atomics rewrite whole words.
      covered{room.begin - (room.begin - lineStart + lineStart % bundle::vectorBytes) % line,
              roundUp(room.end, word)},
      memory(queue.allocate(sizeOf(covered))), writer(&queue) {
  usageOf(device) += bufferBytes();
  if (settings().logPlan)
    writeStep = logStep("allocate " + std::to_string(sizeOf(span)) + " bytes for '" + this->name +
                        "' on " + device.info().label);
}

Replica::~Replica() {
  usageOf(device) -= bufferBytes();
  recordDeviceData(-bytesCounted);
}

void Replica::countData() {
  if (std::int64_t more =
          settings().profile.empty() ? 0 : std::int64_t(valid.bytes()) - bytesCounted;
      more > 0) {
    bytesCounted += more;
    recordDeviceData(more);
  }
}

std::uint64_t Replica::bytesOn(const Device &device) { return usageOf(device); }

std::byte *Replica::twinOf(std::uintptr_t address) {
  if (!twin)
    twin = std::make_unique_for_overwrite<std::byte[]>(bufferBytes());
  return twin.get() + offsetOf(address);
}

void Replica::order(Queue &queue, bool writes) {
  if (writer != &queue && std::ranges::find(readers, &queue) == readers.end()) {
    queue.follow(*writer);
    readers.push_back(&queue);
  }
  if (!writes)
    return;
  readers.push_back(writer);
  for (Queue *other : readers)
    if (other != &queue)
      queue.follow(*other);
  readers.clear();
  writer = &queue;
}

std::vector<Step> Replica::stepsBefore(bool writes) const {
  if (!writeStep)
    return {};
  return writes && !readSteps.empty() ? readSteps : std::vector{writeStep};
}

void Replica::noteStep(Step step, bool writes) {
  if (writes) {
    writeStep = step;
    readSteps.clear();
  } else if (step) {
    readSteps.push_back(step);
  }
}

void Replica::absorb(Replica &other, Queue &queue) {
  ByteRange extent = other.valid.extent();
  if (isEmpty(extent))
    return;
  other.order(queue, false);
  order(queue, true);
  queue.copy(*memory, offsetOf(extent.begin), *other.memory, other.offsetOf(extent.begin),
             sizeOf(extent));
  for (ByteRange range : other.twinned)
    std::memcpy(twinOf(range.begin), other.twinOf(range.begin), sizeOf(range));
  valid.add(other.valid);
  dirty.add(other.dirty);
  stable.add(other.stable);
  twinned.add(other.twinned);
  unowned.add(other.unowned);
  lastWriter = other.lastWriter;
  madeAt = std::min(madeAt, other.madeAt);
  if (settings().logPlan)
    noteStep(
        logStep("move '" + other.name + "' into the larger buffer", {writeStep, other.writeStep}),
        true);
}

/// The interior of a cube has a part for each plane, and none of them is large.
void Replica::copyParts(std::span<const CopyPart> parts, Queue &queue, Copy &copy) {
  std::size_t bytes = 0;
  for (const CopyPart &part : parts)
    bytes += part.rows.bytes * part.rows.count;
  if (std::optional<Period> period =
          parts.size() > 1 ? queue.copyTogether(*memory, parts, copy.isToDevice) : std::nullopt)
    return copy.add(bytes, *period);
  for (auto [offset, host, rows] : parts)
    copy.add(rows.bytes * rows.count, copy.isToDevice ? queue.write(*memory, offset, host, rows)
                                                      : queue.read(*memory, offset, host, rows));
}

void Replica::send(const IntervalSet &bytes,
                   const std::function<const std::byte *(std::uintptr_t)> &source, Queue &queue,
                   Copy &copy) {
  auto isFree = [&](ByteRange gap) { return !valid.meets(gap); };
  IntervalSet rest = isWorthPacking(bytes, commandsFor(bytes, isFree, false))
                         ? Packer{queue, *memory, covered.begin, copy}.send(bytes, source)
                         : bytes;
  std::vector<CopyPart> parts;
  inBatches(
      rest, isFree,
      [&](ByteRange first, Rows rows) {
        parts.push_back({std::size_t(offsetOf(first.begin)),
                         const_cast<std::byte *>(source(first.begin)), rows});
      },
      [&](Ranges cluster) {
        std::vector<std::byte> staged(cluster.back().end - cluster[0].begin);
        for (ByteRange range : cluster)
          std::memcpy(&staged[range.begin - cluster[0].begin], source(range.begin), sizeOf(range));
        copy.add(staged.size(),
                 queue.write(*memory, offsetOf(cluster[0].begin), staged.data(), {staged.size()}));
      });
  copyParts(parts, queue, copy);
  valid.add(bytes);
}

bool Replica::supply(const IntervalSet &needed, const IntervalSet &toTwin, Queue &queue,
                     const Cause &cause) {
  if (dirty.coversAll(toTwin) && valid.coversAll(needed))
    return false;
  IntervalSet fresh = toTwin - dirty - twinned, missing = needed - valid - fresh;
  if (fresh.empty() && missing.empty())
    return false;
  for (ByteRange range : fresh)
    std::memcpy(twinOf(range.begin), pointerTo(range), sizeOf(range));
  order(queue, true);
  Copy copy{device.info(), name, true};
  // Another thread may change the host's bytes at any time, so the device gets the twin's.
  send(fresh - stable, [&](std::uintptr_t address) { return twinOf(address); }, queue, copy);
  twinned.add(fresh);
  send(missing, [](std::uintptr_t address) { return pointerTo({address, address}); }, queue, copy);
  bytesCopied += copy.bytes;
  if (copy.bytes)
    noteStep(noteCopy(copy, cause, stepsBefore(true)), true);
  return true;
}

void Replica::fetch(const IntervalSet &bytes, bool storesChangesOnly, Queue &queue, Copy &copy) {
  auto store = [&](ByteRange range, const std::byte *from) {
    if (storesChangesOnly)
      storeChanges(range, twinOf(range.begin), from);
    std::memcpy(storesChangesOnly ? twinOf(range.begin) : pointerTo(range), from, sizeOf(range));
  };
  auto anyGap = [](ByteRange) { return true; };
  IntervalSet rest = isWorthPacking(bytes, commandsFor(bytes, anyGap, storesChangesOnly))
                         ? Packer{queue, *memory, covered.begin, copy}.fetch(bytes, store)
                         : bytes;
  std::unique_ptr<std::byte[]> staged;
  auto throughStaging = [&](Ranges cluster) {
    ByteRange whole = hull(cluster[0], cluster.back());
    if (!staged)
      staged = std::make_unique_for_overwrite<std::byte[]>(
          std::min(stagingBytes, sizeOf(bytes.extent())));
    for (ByteRange piece{whole.begin, whole.begin}; piece.end < whole.end;) {
      piece = {piece.end, std::min(piece.end + stagingBytes, whole.end)};
      copy.add(sizeOf(piece),
               queue.read(*memory, offsetOf(piece.begin), staged.get(), {sizeOf(piece)}));
      for (ByteRange range : cluster)
        if (range = intersection(range, piece); !isEmpty(range))
          store(range, &staged[range.begin - piece.begin]);
    }
  };
  std::vector<CopyPart> parts;
  inBatches(
      rest, anyGap,
      [&](ByteRange first, Rows rows) {
        if (!storesChangesOnly)
          return parts.push_back({std::size_t(offsetOf(first.begin)), pointerTo(first), rows});
        for (std::size_t row = 0; row < rows.count;
             ++row, first = {first.begin + rows.pitch, first.end + rows.pitch})
          throughStaging({&first, 1});
      },
      throughStaging);
  copyParts(parts, queue, copy);
}

bool Replica::writeBack(const IntervalSet &bytes, const Cause &cause) {
  IntervalSet wanted = dirty & bytes;
  if (wanted.empty())
    return false;
  Copy copy{device.info(), name, false};
  IntervalSet exact = wanted - twinned;
  fetch(exact, false, *writer, copy);
  fetch(wanted & twinned, true, *writer, copy);
  bytesCopied += copy.bytes;
  dirty.remove(wanted);
  stable.add(exact);
  Cause charged = cause;
  if (!charged.account.loop)
    charged.account = {lastWriter.loop,
                       cause.account.schedule ? cause.account.schedule : lastWriter.schedule};
  noteStep(noteCopy(copy, charged, stepsBefore(false)), false);
  return true;
}

bool Replica::invalidate(const IntervalSet &bytes) {
  if (!valid.remove(bytes))
    return false;
  for (IntervalSet *subset : {&dirty, &stable, &twinned, &unowned})
    subset->remove(bytes);
  return true;
}

void Replica::forgetHost() {
  twin.reset();
  probed = {};
}

} // namespace tornado::runtime
