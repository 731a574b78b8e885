#include "Slices/BatchPlan.h"

#include "Footprint/Overlap.h"
#include "Host/Mappings.h"

using tornado::bundle::Storage;

namespace tornado::runtime {
namespace {

/// One batch goes in while another is computed and a third comes out.
constexpr unsigned mostWorkers = 3;
constexpr std::size_t mostBatches = 1 << 16;
/// Nothing overlaps the first copy and the last, so larger batches are slower.
constexpr double preferredBatchBytes = 256 << 20;

/// Equal batches can use the same kernel and the same buffers.
std::uint64_t evenCount(std::uint64_t most, std::uint64_t left) {
  constexpr std::uint64_t alignment = 256;
  if (most < 16 * alignment)
    return divideUp(left, divideUp(left, most));
  return std::min(left,
                  roundUp(divideUp(left, divideUp(left, most - most % alignment)), alignment));
}

/// Gives each batch to the device that would be the first to finish it.
class Dealer {
public:
  Dealer(std::span<const Partner> partners, unsigned workersOfDevice)
      : partners(partners), workersOfDevice(workersOfDevice), dealt(partners.size()) {}

  std::size_t nextWorker() {
    auto finishOf = [&](std::size_t index) {
      return double(dealt[index] + 1) / partners[index].fraction;
    };
    std::size_t chosen = 0;
    for (std::size_t index = 1; index < partners.size(); ++index)
      chosen = finishOf(index) < finishOf(chosen) ? index : chosen;
    return chosen * workersOfDevice + dealt[chosen]++ % workersOfDevice;
  }

private:
  std::span<const Partner> partners;
  unsigned workersOfDevice;
  std::vector<std::size_t> dealt;
};

} // namespace

BatchPlan::BatchPlan(const Slicer &slicer, Device &first, std::span<const Partner> offered)
    : slicer(slicer), whole(slicer.whole), demands(whole.footprint, {.largestBuffer = UINT64_MAX}) {
  if (demands.needsPool)
    refuse("its rows lie too far apart");
  chooseHeld();
  takesTurns = std::ranges::any_of(held, &Segment::isWritten);
  isRepeatable = !readsWhatIsStored();

  std::array alone{Partner{&first}};
  cutForOverlap(takesTurns ? alone : offered);
  if (std::optional<std::string> array = findConflict()) {
    // A trial would not show a batch what the earlier ones have written.
    if (mayBeUndone && !isRepeatable)
      refuse("they would update the same part of '" + *array + "', and may have to be undone");
    if (std::optional<std::string> problem = cut(alone, 1))
      refuse(*problem);
  }
}

void BatchPlan::refuse(const std::string &reason) const {
  std::vector<ByteRange> spans;
  spans.reserve(demands.segments.size());
  for (const Segment &segment : demands.segments)
    spans.push_back(segment.bytes);
  throw Fallback(
      Fallback::Kind::Surprising,
      Room(whole.target.device, whole.target.properties.memoryLimit).describeLack(spans) +
          ", and it cannot run in batches, because " + reason + " [tornado-device]");
}

/// A segment is held if a few iterations need most of it, or if it is small and iterations meet
/// in it.
void BatchPlan::chooseHeld() {
  constexpr std::uint64_t probesInLoop = 64;
  std::uint64_t count = divideUp(slicer.trips, probesInLoop);
  std::vector<IntervalSet> probes;
  for (std::uint64_t first : {std::uint64_t(0), slicer.trips - count}) {
    Evaluator evaluator = slicer.newEvaluator();
    probes.push_back(spansOf(slicer.footprintOf({first, count}, evaluator)));
  }
  std::vector<ByteRange> contended;
  for (Index index = 0; index < whole.arrays.size(); ++index)
    if (Contention contention = whole.hazards.arrays[index];
        contention.isAtomic || contention.isClaimed ||
        whole.kernel.arrays[index].storage == Storage::Scratch)
      contended.push_back(extentOf(whole.footprint.arrays[index]));
  IntervalSet meetings(std::move(contended));

  Room room(whole.target.device, whole.target.properties.memoryLimit);
  for (const Segment &segment : demands.segments) {
    std::size_t size = sizeOf(segment.bytes);
    if (std::ranges::any_of(probes,
                            [&](const IntervalSet &probe) {
                              return (probe & segment.bytes).bytes() > size / 4 * 3;
                            }) ||
        (meetings.meets(segment.bytes) && size <= std::min(room.total / 4, room.inBuffer))) {
      held.push_back(segment);
      heldBytes.add(segment.bytes);
    }
  }
}

bool BatchPlan::readsWhatIsStored() const {
  const Footprint &footprint = whole.footprint;
  const std::vector<bundle::Access> &accesses = whole.kernel.accesses;
  auto extentAt = [&](Index access) { return extentOf(footprint.arrays[accesses[access].array]); };
  auto storageAt = [&](Index access) {
    return whole.kernel.arrays[accesses[access].array].storage;
  };
  auto reachAt = [&](Index access) {
    return Reach{footprint.shapes[access], footprint.arrays[accesses[access].array].base,
                 accesses[access].size, footprint.model.regions[accesses[access].region].depth};
  };
  // A checked access may go anywhere within its array's bounds.
  auto isForeseen = [&](Index access) {
    return !footprint.arrays[accesses[access].array].needsCheck;
  };
  for (Index write = 0; write < accesses.size(); ++write) {
    if (!accesses[write].writes() || storageAt(write) == Storage::Private ||
        heldBytes.meets(extentAt(write)))
      continue;
    for (Index read = 0; read < accesses.size(); ++read)
      if (accesses[read].reads() && accesses[read].kind != bundle::Access::Kind::Reread &&
          storageAt(read) != Storage::Private && overlap(extentAt(write), extentAt(read)) &&
          !(isForeseen(write) && isForeseen(read) &&
            meet(reachAt(write), reachAt(read)) == Collision::Never))
        return true;
  }
  return false;
}

void BatchPlan::cutForOverlap(std::span<const Partner> partners) {
  // The simulator aborts when two threads use it at once.
  bool isSimulated = std::ranges::any_of(
      partners, [](Partner partner) { return partner.device->info().platform == "Oclgrind"; });
  for (unsigned workersOfDevice = isSimulated ? 1 : mostWorkers;; --workersOfDevice) {
    std::optional<std::string> problem = cut(partners, workersOfDevice);
    if (!problem)
      return;
    if (workersOfDevice == 1)
      refuse(*problem);
  }
}

std::optional<std::string> BatchPlan::cut(std::span<const Partner> partners,
                                          unsigned workersOfDevice) {
  batches.clear();
  workers.clear();
  std::uint64_t total = UINT64_MAX, inBuffer = UINT64_MAX;
  for (Partner partner : partners) {
    Room room(partner.device->info(), whole.target.properties.memoryLimit);
    total = std::min(total, room.total);
    inBuffer = std::min(inBuffer, room.inBuffer);
    workers.insert(workers.end(), workersOfDevice, partner.device);
  }
  if (auto largest = std::ranges::max_element(
          held, {}, [](const Segment &segment) { return sizeOf(segment.bytes); });
      largest != held.end() && (heldBytes.bytes() >= total || sizeOf(largest->bytes) > inBuffer))
    return "each would need all " + std::to_string(sizeOf(largest->bytes)) + " bytes of '" +
           largest->name + "'";
  // Buffers are rounded up by as much as a sixteenth.
  double budget = double(total - heldBytes.bytes()) / workersOfDevice * 16 / 17;
  // 1 for spans that fill a worker.
  auto fullnessOf = [&](const IntervalSet &spans, double bytesOfWorker) {
    double fullness = double(spans.bytes()) / bytesOfWorker;
    for (ByteRange span : spans)
      fullness = std::max(fullness, double(sizeOf(span)) / double(inBuffer));
    return fullness;
  };

  // Halos do not shrink with the batch.
  auto shrunk = [](std::uint64_t count, double fullness) {
    constexpr double margin = 0.98;
    return std::max<std::uint64_t>(1,
                                   std::uint64_t(double(count) / std::max(1.0, fullness) * margin));
  };
  double preferred = std::min(budget, preferredBatchBytes);
  double needed = fullnessOf(spansOf(whole.footprint) - heldBytes, preferred);
  std::string tooMany = "it would take more than " + std::to_string(mostBatches) + " of them";
  if (std::min(needed, double(slicer.trips)) > mostBatches)
    return tooMany;

  Dealer dealer(partners, workersOfDevice);
  std::uint64_t count = shrunk(slicer.trips, needed);
  for (std::uint64_t first = 0; first < slicer.trips;) {
    count = evenCount(count, slicer.trips - first);
    Evaluator evaluator = slicer.newEvaluator();
    Footprint footprint = slicer.footprintOf({first, count, unsigned(batches.size())}, evaluator);
    IntervalSet spans = spansOf(footprint) - heldBytes;
    double fullness = fullnessOf(spans, count > 1 ? preferred : budget);
    if (fullness > 1 && count == 1)
      return "one iteration needs " + std::to_string(spans.bytes() + heldBytes.bytes()) + " bytes";
    if (fullness > 1) {
      count = shrunk(count, fullness);
      continue;
    }
    if (batches.size() == mostBatches)
      return tooMany;
    addBatch(std::move(footprint), evaluator, dealer.nextWorker());
    first += count;
    // Iterations may differ in size.
    count *= fullness < 0.4 ? 2 : 1;
  }
  return std::nullopt;
}

void BatchPlan::addBatch(Footprint footprint, Evaluator &evaluator, std::size_t worker) {
  // With the same bounds, all batches have the same bins, and so the same kernel.
  for (Index index = 0; index < footprint.arrays.size(); ++index)
    if (ByteRange all = whole.footprint.arrays[index].bytes;
        whole.kernel.arrays[index].storage != Storage::Private && heldBytes.meets(all))
      footprint.arrays[index].bytes = all;
  const Plan &plan =
      batches
          .emplace_back(Batch{Plan(std::move(footprint), evaluator,
                                   {workers[worker]->info(), whole.target.properties}),
                              worker})
          .plan;
  mayBeUndone |= plan.mayBeUndone;
  if (plan.demands.needsPool)
    refuse("its rows lie too far apart");
  for (const Segment &segment : plan.demands.segments)
    if (heldBytes.meets(segment.bytes) && !heldAround(segment))
      refuse("the extent of '" + segment.name + "' is uncertain");
}

const Segment *BatchPlan::heldAround(const Segment &segment) const {
  auto found = std::ranges::find_if(
      held, [&](const Segment &other) { return contains(other.bytes, segment.bytes); });
  return found == held.end() ? nullptr : &*found;
}

std::optional<std::string> BatchPlan::findConflict() const {
  WriteSets writes;
  for (const Batch &batch : batches)
    writes.add(batch.plan, heldBytes);
  return writes.findConflict();
}

std::string BatchPlan::describe() const {
  std::string text = std::to_string(batches.size()) + " batches, " +
                     std::to_string(std::min(workers.size(), batches.size())) + " at a time";
  for (const Segment &segment : held)
    text += (&segment == &held.front() ? ", which share '" : ", '") + segment.name + "'";
  return text + (mayBeUndone && !isRepeatable ? ", after a trial" : "");
}

} // namespace tornado::runtime
