// What the host does to the table. Binding.cpp has what kernels do, and Retaining.cpp what
// outlasts code without guards.
#include "Residency/Residency.h"

#include "Device/DriverUse.h"
#include "Host/Hooks.h"
#include "Host/Mappings.h"
#include "Host/Unescaped.h"
#include "Support/Messages.h"

#include <utility>

#include <unistd.h>

namespace tornado::runtime {

void dataIsLost(const std::string &what, const std::exception &error) {
  while (anotherThreadIsExiting())
    pause();
  fatal(what + ": " + error.what());
}

Queue &Residency::queue(Device &device, unsigned number) {
  std::unique_ptr<Queue> &known = queues[{&device, number}];
  if (!known)
    known = device.openQueue();
  return *known;
}

void Residency::start() {
  for (auto &[place, queue] : queues)
    if (queue && hasQueuedWork)
      queue->start();
}

void Residency::wait(const Cause &cause) {
  if (!std::exchange(hasQueuedWork, false))
    return;
  for (auto &[place, queue] : queues)
    try {
      if (queue)
        queue->finish();
    } catch (const DeviceError &error) {
      // If the host has everything, it takes over at the next launch.
      if (const Replica *replica = findOnlyCopyOn(*place.first))
        dataIsLost(replica->device.info().label + " had the only copy of '" + replica->name +
                       "', and failed before " + std::string(cause.file) + ':' +
                       std::to_string(cause.line),
                   error);
    }
}

const Replica *Residency::findOnlyCopyOn(const Device &device) const {
  for (const auto &[end, mirror] : mirrors)
    for (const Replica &replica : mirror.replicas)
      if (&replica.device == &device && !replica.dirty.empty())
        return &replica;
  return nullptr;
}

template <class Visitor> void Residency::forEachMirror(ByteRange range, Visitor visit) {
  for (auto at = mirrors.upper_bound(range.begin);
       at != mirrors.end() && at->second.span.begin < range.end; ++at)
    visit(at->second);
}

bool Residency::meets(ByteRange range) const {
  auto found = mirrors.upper_bound(range.begin);
  return found != mirrors.end() && overlap(found->second.span, range);
}

bool Residency::hasOnlyCopyIn(ByteRange range) const {
  for (auto at = mirrors.upper_bound(range.begin);
       at != mirrors.end() && at->second.span.begin < range.end; ++at)
    for (const Replica &replica : at->second.replicas)
      if (replica.dirty.meets(range))
        return true;
  return false;
}

Sharing Mirror::sharing() const {
  // Asking the kernel takes up to a millisecond, and a time loop may make many mirrors.
  auto isPlainlyOwn = [&] {
    return isInMainHeap(span) || contains(threadsStack(), span) ||
           contains(liveBlockAt(span.begin).value_or(ByteRange{}), span);
  };
  if (!knownSharing)
    knownSharing = !programsHooks().mapsMemory || isPlainlyOwn() ? Sharing::None : sharingOf(span);
  return *knownSharing;
}

bool Mirror::isWritableObject() const {
  if (!knownToBeWritableObject) {
    std::optional<ByteRange> block = liveBlockAt(span.begin);
    knownToBeWritableObject =
        contains(block ? *block : staticObjectAt(span.begin).value_or(ByteRange{}), span) &&
        isPrivatelyWritable(span);
  }
  return *knownToBeWritableObject;
}

bool Mirror::isStatic() const {
  if (!knownToBeStatic)
    knownToBeStatic = isInLoadedObject(span);
  return *knownToBeStatic;
}

bool Residency::isShared(ByteRange range) {
  bool isShared = false;
  if (programsHooks().mapsMemory)
    forEachMirror(range,
                  [&](Mirror &mirror) { isShared |= mirror.sharing() == Sharing::Writable; });
  return isShared;
}

IntervalSet Residency::unescapedSpans() {
  return spansWithin(allMemory, [](const Mirror &mirror) {
    if (!mirror.unescapedObject)
      mirror.unescapedObject = unescapedObjectAt(mirror.span.begin);
    return contains(*mirror.unescapedObject, mirror.span);
  });
}

void Residency::expectOthersWrites(const Cause &cause) {
  write(spansWithin(allMemory,
                    [](const Mirror &mirror) { return mirror.sharing() != Sharing::None; }),
        cause);
}

void Residency::writeBack(Replica &replica, const IntervalSet &bytes, const Cause &cause) {
  try {
    if (replica.writeBack(bytes, cause))
      changes.note(replica.room());
  } catch (const std::exception &error) {
    dataIsLost(replica.device.info().label + " had the only copy of '" + replica.name +
                   "', and failed",
               error);
  }
  reportCopies(replica, intersection(bytes.extent(), replica.valid.extent()));
}

void Residency::reportCopies(Replica &replica, ByteRange range) const {
  if (std::size_t bytes = std::exchange(replica.bytesCopied, 0); bytes && onCopy)
    onCopy(range, bytes);
}

void Residency::invalidate(Mirror &mirror, const IntervalSet &bytes, const Replica *except) {
  mirror.lastWrite = ++clock;
  if (mirror.retention)
    mirror.retention->expectWrites(bytes);
  for (Replica &replica : mirror.replicas)
    if (&replica != except && replica.invalidate(bytes))
      changes.note(mirror.span);
}

void Residency::prune(ByteRange range) {
  for (auto at = mirrors.upper_bound(range.begin);
       at != mirrors.end() && at->second.span.begin < range.end;) {
    if (const Mirror &mirror = at->second; mirror.retention && !mirror.retention->bytes().empty() &&
                                           mirror.replicas.front().valid.empty()) {
      changes.note(mirror.span);
      makeDormant(mirrors.extract(at++));
      continue;
    }
    if (at->second.replicas.remove_if([](const Replica &replica) { return replica.valid.empty(); }))
      changes.note(at->second.span);

    at = at->second.replicas.empty() ? mirrors.erase(at) : std::next(at);
  }
}

void Residency::read(const IntervalSet &bytes, const Cause &cause) {
  forEachMirror(bytes.extent(), [&](Mirror &mirror) {
    // What a schedule has let go of may be dead, so only an access to it alone brings it back.
    constexpr std::size_t beyondAnyArray = std::size_t(1) << 40;
    if (scheduleId && !mirror.scheduleId && sizeOf(bytes.extent()) > beyondAnyArray)
      return;
    for (Replica &replica : mirror.replicas)
      writeBack(replica, bytes, cause);
  });
}

void Residency::write(const IntervalSet &bytes, const Cause &cause) {
  giveToHost(bytes, false, cause);
}

void Residency::mayWrite(const IntervalSet &bytes, const Cause &cause) {
  giveToHost(bytes, true, cause);
}

void Residency::giveToHost(const IntervalSet &bytes, bool mayRetain, const Cause &cause) {
  read(bytes, cause);
  forEachMirror(bytes.extent(), [&](Mirror &mirror) {
    IntervalSet written = bytes & mirror.span;
    for (const Replica &replica : mirror.replicas)
      written.remove(replica.dirty);
    if (!written.empty() && !(mayRetain && retain(mirror, written)))
      invalidate(mirror, written, nullptr);
  });
  prune(bytes.extent());
}

void Residency::discard(const IntervalSet &bytes) {
  forEachMirror(bytes.extent(), [&](Mirror &mirror) {
    if (bytes.meets(mirror.span))
      invalidate(mirror, bytes, nullptr);
  });
  prune(bytes.extent());
}

void Residency::expire(const IntervalSet &bytes) {
  bool mayKeep = !hasQueuedWork;
  forEachMirror(bytes.extent(), [&](Mirror &mirror) {
    if (!bytes.meets(mirror.span))
      return;
    invalidate(mirror, bytes, nullptr);
    mayKeep &= mirror.scheduleId == scheduleId && !mirror.mayDieUnseen();
  });
  if (!mayKeep)
    prune(bytes.extent());
}

void Residency::mayFree(ByteRange range) {
  forEachMirror(range, [&](Mirror &mirror) { mirror.born = ++clock; });
}

void Residency::expectMessages(const Cause &cause) {
  std::vector<IntervalSet> doubtful;
  forEachMirror(allMemory, [&](Mirror &mirror) {
    // What a schedule has let go of may be dead.
    if (scheduleId && !mirror.scheduleId)
      return;
    IntervalSet &bytes = doubtful.emplace_back(mirror.span);
    for (const Replica &replica : mirror.replicas)
      bytes.remove(replica.certainlyUsed());
  });
  for (const IntervalSet &bytes : doubtful)
    write(bytes, cause);
}

void Residency::flush(const Cause &cause, const IntervalSet &kept) {
  if (!empty())
    mayWrite(IntervalSet(allMemory) - kept, cause);
  wait(cause);
}

void Residency::evictAll(const Cause &cause) {
  write(allMemory, cause);
  dropDormant();
  wait(cause);
}

std::pair<std::size_t, std::size_t> Residency::validAndDirtyBytes(ByteRange range) const {
  std::size_t valid = 0, dirty = 0;
  for (auto at = mirrors.upper_bound(range.begin);
       at != mirrors.end() && at->second.span.begin < range.end; ++at)
    for (const Replica &replica : at->second.replicas) {
      valid += (replica.valid & range).bytes();
      dirty += (replica.dirty & range).bytes();
    }
  return {std::min(valid, sizeOf(range)), dirty};
}

IntervalSet Residency::bytesOnDevices() const {
  std::vector<ByteRange> ranges;
  for (const auto &[end, mirror] : mirrors)
    for (const Replica &replica : mirror.replicas)
      ranges.insert(ranges.end(), replica.valid.begin(), replica.valid.end());
  return IntervalSet(std::move(ranges));
}

IntervalSet Residency::spansWithin(ByteRange range,
                                   const std::function<bool(const Mirror &)> &test) {
  std::vector<ByteRange> spans;
  forEachMirror(range, [&](const Mirror &mirror) {
    if (test(mirror))
      spans.push_back(mirror.span);
  });
  return IntervalSet(std::move(spans));
}

void Residency::watch(ByteRange range) {
  forgetRetained(range);
  if (isEmpty(range) || meets(range) || scheduleId)
    return;
  Mirror &mirror = mirrors[range.end];
  mirror.span = range;
  mirror.born = mirror.lastWrite = ++clock;
}

IntervalSet Residency::widened(IntervalSet bytes, bool writes) {
  constexpr std::size_t fewTouches = 32, bytesWorthACommand = 64 << 10;
  forEachMirror(bytes.extent(), [&](Mirror &mirror) {
    bool moves = std::ranges::any_of(mirror.replicas, [&](const Replica &replica) {
      return !((writes ? replica.valid : replica.dirty) & bytes).empty();
    });
    if (moves && ++mirror.touches > fewTouches + sizeOf(mirror.span) / bytesWorthACommand)
      bytes.add(mirror.span);
  });
  return bytes;
}

void Residency::endSchedule(std::uint64_t ended, bool isLastSchedule) {
  forgetFreed();
  forEachMirror(allMemory, [&](Mirror &mirror) {
    if (mirror.scheduleId == ended)
      mirror.scheduleId = 0;
    if (mirror.scheduleId)
      return;

    for (Replica &replica : mirror.replicas)
      if (replica.invalidate(isLastSchedule && mirror.mayDieUnseen()
                                 ? replica.valid
                                 : replica.valid - replica.dirty))
        changes.note(mirror.span);
    mirror.lastWrite = ++clock;
  });
  prune(allMemory);
}

void Residency::distrust(std::uint64_t changed) {
  forEachMirror(allMemory, [&](Mirror &mirror) {
    if (mirror.scheduleId == changed && mirror.mayDieUnseen())
      mirror.scheduleId = 0;
  });
}

void Residency::forgetFreed() {
  if (std::ranges::none_of(watchedBlocks, [](BlockWatch block) { return block.isFreed(); }))
    return;
  watchedBlocks.clear();
  std::vector<ByteRange> freed;
  for (const auto &[end, mirror] : mirrors)
    if (mirror.block && !mirror.block.isFreed())
      watchedBlocks.push_back(mirror.block);
    else if (mirror.block)
      freed.push_back(mirror.span);
  if (!freed.empty())
    discard(IntervalSet(std::move(freed)));
}

void Residency::writeBackSurvivors(ByteRange stack, const Cause &cause) {
  std::vector<ByteRange> dead{stack};
  for (const auto &[end, mirror] : mirrors)
    if ((mirror.block && mirror.block.isFreed()) || !isMapped(mirror.span))
      dead.push_back(mirror.span);
  discard(IntervalSet(std::move(dead)));
  evictAll(cause);
}

} // namespace tornado::runtime
