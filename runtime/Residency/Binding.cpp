// Gives a kernel's segments their replicas, and makes room for them.
#include "Residency/Residency.h"

#include "Host/Hooks.h"
#include "Host/Mappings.h"
#include "Support/Messages.h"
#include "Support/Settings.h"

namespace tornado::runtime {
namespace {

constexpr std::uint64_t bufferPadding = 256;
constexpr std::size_t smallSpan = 64 << 10;

/// The rest is for work buffers, the driver and other programs.
std::uint64_t usableMemory(const DeviceInfo &device) { return device.memoryBytes / 8 * 7; }

std::uint64_t totalOf(const std::vector<ByteRange> &spans) { return IntervalSet(spans).bytes(); }

Replica *replicaOn(Mirror &mirror, const Device &device) {
  auto found = std::ranges::find_if(
      mirror.replicas, [&](const Replica &replica) { return &replica.device == &device; });
  return found == mirror.replicas.end() ? nullptr : &*found;
}

/// A loop over an array's interior is usually followed by one over all of it, and moving to a
/// larger buffer needs both at once. A range that has outgrown three buffers is likely to go on.
ByteRange roomFor(ByteRange span, unsigned outgrownBuffers) {
  bool keepsGrowing = outgrownBuffers > 2;
  if (sizeOf(span) < smallSpan && !keepsGrowing)
    return span;
  std::optional<ByteRange> object = heapBlockAt(span.begin);
  ByteRange room = hull(span, object ? *object : staticObjectAt(span.begin).value_or(span));
  std::size_t spare = keepsGrowing ? sizeOf(span) : sizeOf(span) / 8;
  if (sizeOf(room) <= sizeOf(span) + spare)
    return room;
  // The object may hold several arrays.
  return {span.begin - std::min(spare / 2, span.begin - room.begin),
          span.end + std::min(spare / 2, room.end - span.end)};
}

/// An array that is filled row by row would otherwise have a mirror and a buffer for each row.
bool continuesMirror(ByteRange row, const Mirror &mirror) {
  // Without room to spare, each further row moves them all.
  constexpr std::size_t largestContinued = 4 << 20;
  if (mirror.span.end != row.begin || sizeOf(row) >= smallSpan ||
      sizeOf(mirror.span) >= largestContinued || mirror.retention)
    return false;
  std::optional<ByteRange> block = liveBlockAt(row.begin);
  return contains(block ? *block : staticObjectAt(row.begin).value_or(ByteRange{}),
                  hull(row, mirror.span));
}

} // namespace

void Segment::shift(std::intptr_t distance) {
  bytes = shifted(bytes, distance);
  base += distance;
  for (IntervalSet *set :
       {&needed, &certainlyRead, &certainlyWritten, &maybeWritten, &besideCertain, &unowned})
    set->shift(distance);
}

void requireCopyable(const IntervalSet &bytes, const std::string &name) {
  if (canBeCopied(bytes.extent()))
    return;
  if (!(bytes - IntervalSet(readableMappingsIn(bytes.extent()))).empty())
    throw Fallback(Fallback::Kind::Surprising,
                   "'" + name + "' has pages that cannot be read [tornado-unreadable-memory]");
}

Room::Room(const DeviceInfo &device, std::uint64_t memoryLimit)
    : total(std::min(memoryLimit ? memoryLimit : UINT64_MAX, usableMemory(device))),
      inBuffer(device.maxBufferBytes - std::min(device.maxBufferBytes, bufferPadding)),
      isUsersLimit(total == memoryLimit) {}

bool Room::holds(const std::vector<ByteRange> &spans) const {
  return totalOf(spans) <= total &&
         std::ranges::all_of(spans, [&](ByteRange span) { return sizeOf(span) <= inBuffer; });
}

std::string Room::describeLack(const std::vector<ByteRange> &spans) const {
  return "its " + std::to_string(totalOf(spans)) + " bytes do not fit " +
         (totalOf(spans) <= total ? "the device's largest buffer"
          : isUsersLimit          ? "'memory_limit'"
                                  : "the device's memory");
}

/// The ranges that mirrors must have for each segment to lie in one.
std::vector<ByteRange> Residency::spansFor(std::span<const Segment> segments) const {
  std::vector<ByteRange> spans;
  for (const Segment &segment : segments) {
    if (!segment.needsMirror())
      continue;
    ByteRange span = segment.bytes;
    if (auto before = mirrors.find(span.begin); before != mirrors.end() && !scheduleId &&
                                                !meets(span) &&
                                                continuesMirror(span, before->second))
      span.begin = before->second.span.begin;
    for (auto at = mirrors.upper_bound(span.begin);
         at != mirrors.end() && overlap(at->second.span, span); ++at)
      span = hull(span, at->second.span);
    if (!spans.empty() && overlap(spans.back(), span))
      spans.back() = hull(spans.back(), span);
    else
      spans.push_back(span);
  }
  return spans;
}

void Residency::makeRoom(const std::vector<ByteRange> &spans, Device &device, std::uint64_t limit,
                         const Cause &cause) {
  std::uint64_t added = 0;
  for (ByteRange span : spans)
    if (auto found = mirrors.find(span.end);
        found == mirrors.end() || found->second.span != span || !replicaOn(found->second, device))
      added += sizeOf(span);
  if (!added)
    return;
  // A look at each of many would cost a small array far more than its copy does.
  constexpr std::uint64_t bytesPerLook = 4096;
  addedSinceSweep += added;
  if (addedSinceSweep >= dormant.size() * bytesPerLook) {
    addedSinceSweep = 0;
    dropFreedDormant();
  }
  if (Replica::bytesOn(device) + added <= limit)
    return;

  dropDormant();
  IntervalSet wanted(spans);
  std::vector<Binding> candidates;
  for (auto &[end, mirror] : mirrors)
    if (Replica *replica = replicaOn(mirror, device);
        replica && !wanted.meets(mirror.span) &&
        (!scheduleId || mirror.scheduleId || !mirror.mayDieUnseen()))
      candidates.push_back({&mirror, replica});
  std::ranges::sort(candidates, {}, [](Binding binding) { return binding.replica->lastUse; });
  for (auto [mirror, replica] : candidates) {
    if (Replica::bytesOn(device) + added <= limit)
      break;
    ByteRange span = mirror->span;
    writeBack(*replica, span, cause.because("the device's memory is full"));
    if (settings().logPlan)
      logStep("evict '" + replica->name + "' from " + device.info().label,
              replica->stepsBefore(true));
    replica->invalidate(span);
    mirror->retention.reset();
    prune(span);
  }
  // Queued work holds on to the memory.
  wait(cause);
}

/// Bytes that nothing else can change may come back whether or not a kernel has written them.
bool Residency::needsTwin(const Mirror &mirror) const {
  // A smaller twin takes less time than a look at the mappings.
  constexpr std::size_t smallestSpared = 256 << 10;
  return sizeOf(mirror.span) < smallestSpared || !isAlone || scheduleId || !isAlone() ||
         programsHooks().setsHandlers || !mirror.isWritableObject();
}

/// Drops what the segment needs of the bytes that may have changed unseen, so that they are sent
/// again, and notes those that it is about to bring.
void Residency::renewUnowned(Replica &replica, const Segment &segment, bool reachesSameObjects,
                             const Cause &cause) {
  // A task schedule's data moves only when the program says so.
  if (scheduleId)
    return;
  if (replica.unowned.meets(segment.bytes)) {
    IntervalSet doubted = replica.unowned & (segment.needed | segment.maybeWritten);
    if (reachesSameObjects)
      doubted.remove(segment.unowned);
    if (!doubted.empty())
      doubted.remove(replica.certainlyUsed());
    writeBack(replica, doubted, cause);
    replica.invalidate(doubted);
  }
  replica.unowned.add(segment.unowned - replica.valid);
}

/// Does not throw, since the larger replica may have the only copy of data and is not in the table.
void Residency::moveInto(Replica &larger, Replica &replica, Queue &queue, const Cause &cause) {
  try {
    if (&replica.device == &larger.device)
      return larger.absorb(replica, queue);
  } catch (const DeviceError &error) {
    if (settings().logFallback)
      logLine("'" + replica.name + "' moves through the host: " + error.what());
  }
  writeBack(replica, replica.room(), cause);
}

Binding Residency::cover(ByteRange span, bool mayReserve, const Segment &segment, Device &device,
                         Queue &queue, const Cause &cause) {
  auto first = mirrors.upper_bound(span.begin), last = first;
  if (first != mirrors.end() && first->second.span == span) {
    Mirror &mirror = first->second;
    if (!replicaOn(mirror, device)) {
      mirror.retention.reset();
      mirror.replicas.emplace_back(device, queue, span, span, segment.base, segment.name);
    }
    return {&mirror, replicaOn(mirror, device)};
  }

  Mirror larger;
  larger.span = span;
  larger.born = larger.lastWrite = ++clock;
  for (; last != mirrors.end() && overlap(last->second.span, span); ++last) {
    larger.outgrownBuffers = std::max(larger.outgrownBuffers, last->second.outgrownBuffers);
    std::list<Replica> &replicas = last->second.replicas;
    auto roomy = std::ranges::find_if(replicas, [&](const Replica &replica) {
      return &replica.device == &device && contains(replica.room(), span);
    });
    if (roomy != replicas.end() && larger.replicas.empty())
      larger.replicas.splice(larger.replicas.end(), replicas, roomy);
  }
  if (larger.replicas.empty()) {
    larger.outgrownBuffers += first != last;
    larger.replicas.emplace_back(device, queue, span,
                                 mayReserve ? roomFor(span, larger.outgrownBuffers) : span,
                                 segment.base, segment.name);
  }
  Replica &made = larger.replicas.front();
  for (auto at = first; at != last; ++at)
    for (Replica &replica : at->second.replicas)
      moveInto(made, replica, queue, cause);
  for (auto at = first; at != last; ++at)
    larger.bases = hull(larger.bases, at->second.bases);
  if (std::optional<ByteRange> block =
          scheduleId || watchesBlocks ? heapBlockAt(span.begin) : std::nullopt;
      block && span.end <= block->end)
    larger.block = BlockWatch(block->begin);
  if (scheduleId && larger.block && std::ranges::count(watchedBlocks, larger.block) == 0)
    watchedBlocks.push_back(larger.block);
  changes.note(span);
  mirrors.erase(first, last);
  return {&mirrors.emplace(span.end, std::move(larger)).first->second, &made};
}

std::vector<Binding> Residency::bind(std::span<const Segment> segments, Device &device,
                                     Queue &queue, std::uint64_t memoryLimit, const Cause &cause,
                                     bool reachesSameObjects) {
  const DeviceInfo &info = device.info();
  Room room(info, memoryLimit);
  for (const Segment &segment : segments)
    if (!segment.needsMirror() && meets(segment.bytes))
      segment.isWritten ? write(segment.bytes, cause) : read(segment.bytes, cause);
  for (const Segment &segment : segments)
    if (segment.needsMirror())
      wake(segment.bytes, device);
  for (const Segment &segment : segments)
    for (auto at = mirrors.upper_bound(segment.bytes.begin);
         segment.needsMirror() && at != mirrors.end() && overlap(at->second.span, segment.bytes);
         ++at)
      if (at->second.retention && at->second.retention->bytes().meets(segment.bytes))
        revalidate(at->second, segment);
  std::vector<ByteRange> spans = spansFor(segments);
  if (!room.holds(spans)) {
    // A window that slides over a large array starts afresh.
    changes.note(allMemory);
    write(IntervalSet(spans), cause.because("the device's memory is full"));
    if (spans = spansFor(segments); !room.holds(spans))
      throw Fallback(Fallback::Kind::Surprising, room.describeLack(spans) + " [tornado-device]");
  }
  makeRoom(spans, device, room.total, cause);

  bool mayReserve = !memoryLimit && Replica::bytesOn(device) + 2 * totalOf(spans) <= room.total &&
                    2 * totalOf(spans) <= info.maxBufferBytes;
  std::vector<Binding> bindings(segments.size());
  auto span = spans.begin();
  for (std::size_t index = 0; index < segments.size(); ++index) {
    const Segment &segment = segments[index];
    if (!segment.needsMirror())
      continue;
    while (!overlap(*span, segment.bytes))
      ++span;
    auto [mirror, replica] = bindings[index] =
        cover(*span, mayReserve, segment, device, queue, cause);
    mirror->bases = hull(hull(mirror->bases, mirror->span), {segment.base, segment.base + 1});
    for (Replica &other : mirror->replicas)
      if (&other != replica)
        writeBack(other, segment.needed | segment.maybeWritten,
                  cause.because("another device needs it"));
    renewUnowned(*replica, segment, reachesSameObjects, cause);
    if (!replica->valid.covers(segment.bytes) && !replica->probed.covers(segment.bytes)) {
      IntervalSet doubtful = segment.doubtful(replica->valid) - replica->probed;
      requireCopyable(doubtful, segment.name);
      replica->probed.add(doubtful);
    }
    bool changed = replica->dirty.coversAll(segment.maybeWritten) || needsTwin(*mirror)
                       ? replica->supply(segment.needed, segment.maybeWritten, queue, cause)
                       : replica->supply(segment.needed | segment.maybeWritten, {}, queue, cause);
    if (changed)
      changes.note(mirror->span);
    if (changed && mirror->lastLapse)
      mirror->lastWrite = ++clock;
    reportCopies(*replica, segment.bytes);
    replica->countData();
    if (!changed && !segment.needed.empty() && settings().logPlan)
      logStep("keep '" + segment.name + "', which " + info.label + " already has");
    replica->stable.add(segment.certainlyRead - replica->dirty);
  }
  return bindings;
}

void Residency::noteWrites(const Segment &segment, Binding binding) {
  for (const IntervalSet *written : {&segment.certainlyWritten, &segment.maybeWritten}) {
    if (written->empty())
      continue;
    binding.replica->valid.add(*written);
    binding.replica->countData();
    if (binding.replica->dirty.add(*written))
      changes.note(binding.mirror->span);
    binding.replica->stable.remove(*written);
    invalidate(*binding.mirror, *written, binding.replica);
  }
}

void Residency::noteUse(Binding binding, bool writes, Account account) {
  binding.replica->lastUse = ++clock;
  binding.mirror->touches = 0;
  binding.mirror->scheduleId = scheduleId;
  if (writes) {
    binding.mirror->lastWrite = clock;
    binding.replica->lastWriter = account;
  }
}

} // namespace tornado::runtime
