// Keeps a device's copy of what the host may or may not write, and takes it into use again.
#include "Residency/Residency.h"

#include "Support/Settings.h"

namespace tornado::runtime {
namespace {

using Outcome = RetentionBackoff::Outcome;

/// Each dormant mirror may cut a mapping in three, and a process may have some 65,000.
constexpr std::size_t mostDormant = 1024;
/// Watching takes up to this share of the time of a copy, and a fault that many copies of its page.
constexpr std::size_t copiesPerWatch = 16, copiesPerFault = 4;

bool isFreed(const Mirror &mirror) {
  return mirror.retention && mirror.retention->block && !isTrackedBlock(*mirror.retention->block);
}

} // namespace

bool Residency::retain(Mirror &mirror, const IntervalSet &bytes) {
  if (!isAlone || scheduleId || mirror.replicas.size() != 1 || dormant.size() >= mostDormant)
    return false;
  Replica &replica = mirror.replicas.front();
  // Other threads and programs cannot evict it.
  if (Replica::bytesOn(replica.device) > replica.device.info().memoryBytes / 2)
    return false;
  if (mirror.sharing() != Sharing::None)
    return false;
  // Someone else may have changed the bytes that were merely sent along.
  IntervalSet used = replica.certainlyUsed(), agreed = bytes & (isAlone() ? replica.valid : used);
  if (!agreed.empty()) {
    if (agreed.bytes() * copiesPerWatch < sizeOf(agreed.extent()) ||
        !backoff.allows(mirror.span.begin))
      return false;
    if (!mirror.retention)
      mirror.retention = Retention::over(mirror.span, replica.madeAt);
    if (!mirror.retention || !mirror.retention->add(agreed, used)) {
      mirror.retention.reset();
      backoff.note(mirror.span.begin, Outcome::Useless);
      return false;
    }
    if (settings().logPlan)
      logStep("retain '" + replica.name + "' on " + replica.device.info().label);
  }
  if (!mirror.retention)
    return false;
  if (replica.invalidate(bytes))
    changes.note(mirror.span);
  mirror.lastLapse = ++clock;
  return true;
}

void Residency::makeDormant(Table::node_type node) {
  Mirror &mirror = node.mapped();
  mirror.replicas.front().forgetHost();
  mirror.knownSharing.reset();
  mirror.knownToBeStatic.reset();
  mirror.knownToBeWritableObject.reset();
  mirror.unescapedObject.reset();
  mirror.block = {};
  for (auto at = dormant.upper_bound(mirror.span.begin);
       at != dormant.end() && overlap(at->second.span, mirror.span);)
    at = dormant.erase(at);
  dormant.insert(std::move(node));
}

void Residency::wake(ByteRange range, const Device &device) {
  for (auto at = dormant.upper_bound(range.begin);
       at != dormant.end() && overlap(at->second.span, range);) {
    Table::node_type node = dormant.extract(at++);
    Mirror &mirror = node.mapped();
    changes.note(mirror.span);
    // `writeBackSurvivors` takes a mirror for dead if a part of it is not mapped.
    if (isFreed(mirror) || (watchesBlocks && !isMapped(mirror.span))) {
      backoff.note(mirror.span.begin, Outcome::Useless);
    } else if (&mirror.replicas.front().device == &device && !meets(mirror.span)) {
      mirror.lastLapse = ++clock;
      if (watchesBlocks && mirror.retention->block)
        mirror.block = BlockWatch(mirror.retention->block->begin);
      mirrors.insert(std::move(node));
    }
  }
}

void Residency::revalidate(Mirror &mirror, const Segment &segment) {
  Retention &retention = *mirror.retention;
  Replica &replica = mirror.replicas.front();
  IntervalSet offered = retention.bytes() & segment.bytes;
  IntervalSet overwritten = (offered & segment.certainlyWritten) - segment.needed;
  IntervalSet unchanged =
      overwritten.bytes() < offered.bytes() ? retention.unchangedIn(segment.bytes) : IntervalSet();
  // Valid bytes are taken to be readable on the host, and pages may have been protected since.
  if (!canBeCopied(unchanged.extent()))
    unchanged = {};
  retention.remove(segment.bytes);
  replica.valid.add(unchanged);
  replica.unowned.add(unchanged & segment.unowned);
  if (retention.isOneObject && isAlone())
    replica.stable.add(unchanged);
  changes.note(mirror.span);

  std::size_t saved = (unchanged - overwritten).bytes(),
              changed = (offered - overwritten).bytes() - saved;
  backoff.note(mirror.span.begin,
               saved > changed * copiesPerFault + overwritten.bytes() / copiesPerWatch
                   ? Outcome::Paid
               : changed * copiesPerFault > overwritten.bytes() ? Outcome::Harmful
                                                                : Outcome::Useless);
}

void Residency::dropFreedDormant() {
  std::erase_if(dormant, [&](const auto &entry) {
    if (!isFreed(entry.second))
      return false;
    backoff.note(entry.second.span.begin, Outcome::Useless);
    changes.note(entry.second.span);
    return true;
  });
}

void Residency::dropDormant() {
  if (!dormant.empty())
    changes.note(allMemory);
  dormant.clear();
}

const Mirror *Residency::holderOf(ByteRange range) const {
  for (const Table *table : {&mirrors, &dormant})
    if (auto found = table->upper_bound(range.begin);
        found != table->end() && overlap(found->second.span, range))
      return contains(found->second.span, range) ? &found->second : nullptr;
  return nullptr;
}

void Residency::forgetRetained(ByteRange range) {
  for (Table *table : {&mirrors, &dormant})
    if (auto found = table->upper_bound(range.begin);
        found != table->end() && found->second.retention && contains(found->second.span, range))
      found->second.retention->remove(range);
}

bool Residency::isAlive(ByteRange range, std::uint64_t since) const {
  const Mirror *mirror = holderOf(range);
  if (!mirror || mirror->born > since)
    return false;
  return (mirror->lastLapse <= since && meets(range)) ||
         (mirror->retention && mirror->retention->block && !isFreed(*mirror));
}

bool Residency::isUnchanged(ByteRange range, std::uint64_t since) const {
  const Mirror *mirror = holderOf(range);
  if (!mirror || mirror->lastWrite > since)
    return false;
  if (mirror->lastLapse <= since && meets(range))
    return true;
  if (!mirror->retention)
    return false;
  // The device has had the same contents all along, so what agrees with it has not changed.
  IntervalSet rest = IntervalSet(range) - mirror->replicas.front().valid;
  return rest.empty() || (rest - mirror->retention->unchangedIn(rest.extent())).empty();
}

std::size_t Residency::retainedBytes(ByteRange range) const {
  std::size_t bytes = 0;
  for (const Table *table : {&mirrors, &dormant})
    for (auto at = table->upper_bound(range.begin);
         at != table->end() && overlap(at->second.span, range); ++at)
      if (at->second.retention)
        bytes += (at->second.retention->bytes() & range).bytes();
  return bytes;
}

} // namespace tornado::runtime
