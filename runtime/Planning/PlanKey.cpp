#include "Planning/PlanKey.h"

#include "Host/Mappings.h"
#include "Planning/Demands.h"

using tornado::bundle::Storage;

namespace tornado::runtime {
namespace {

/// A key has the shaping nodes, the address of each load, and then each object's address and size.
std::size_t firstObjectIn(const PlanKey::Run &run) {
  return run.values.size() - 2 * run.arguments.objects.size();
}

std::size_t firstContainerIn(const PlanKey::Run &run, const LoopModel &model) {
  return firstObjectIn(run) + 2 * model.loop.objectSizes.size();
}

} // namespace

std::intptr_t Relocation::distanceOf(ByteRange bytes) const {
  auto found = std::ranges::find_if(moves, [&](Move move) { return overlap(move.from, bytes); });
  return found == moves.end() ? 0 : found->distance;
}

void Relocation::apply(Footprint &footprint) const {
  for (Index index = 0; index < moves.size(); ++index) {
    ArrayUse &use = footprint.arrays[index];
    use.base += moves[index].distance;
    use.bytes = shifted(use.bytes, moves[index].distance);
  }
  for (Index index = 0; index < footprint.shapes.size(); ++index)
    footprint.shapes[index].bytes =
        shifted(footprint.shapes[index].bytes,
                moves[footprint.model.kernel.accesses[index].array].distance);
}

bool Relocation::movesArrays() const { return std::ranges::any_of(moves, &Move::distance); }

PlanKey::PlanKey(std::vector<std::int64_t> values, const Footprint &footprint,
                 const Evaluator &evaluator)
    : model(&footprint.model), values(std::move(values)), inspected(evaluator.peeked) {
  for (const auto &[scan, range] : evaluator.scanned)
    inspected.add(scan.bytes);
  const bundle::Kernel &kernel = model->kernel;
  std::vector<bool> isConfined(kernel.arrays.size());
  for (Index index = 0; index < kernel.accesses.size(); ++index)
    if (const Shape &shape = footprint.shapes[index]; shape.isReached && !shape.isCertain)
      isConfined[kernel.accesses[index].array] = true;
  for (Index index = 0; index < kernel.arrays.size(); ++index) {
    const ArrayUse &use = footprint.arrays[index];
    Storage storage = kernel.arrays[index].storage;
    Array &array = arrays.emplace_back();
    array.base = use.base;
    if (storage == Storage::Private)
      continue;
    array.bytes = extentOf(use);
    if (storage != Storage::Rows && !isConfined[index] && !use.needsCheck)
      continue;
    array.bound = Bound::Other;
    if (storage == Storage::Rows || isEmpty(array.bytes) || use.isOverwritten)
      continue;
    if (evaluator.bounds.statedExtent(use.base)) {
      array.bound = Bound::Stated;
    } else if (std::optional<ByteRange> block = heapBlockAt(array.bytes.begin);
               block && contains(*block, array.bytes) && isTrackedBlock(*block)) {
      array.bound = Bound::HeapBlock;
      array.block = *block;
    } else if (!use.needsCheck && contains(callersStack(), array.bytes)) {
      // Nothing was cut off, so the plan needs only that these bytes are there.
      array.bound = Bound::Stack;
    }
  }
}

std::vector<ByteRange> PlanKey::doubtfulExtents() const {
  std::vector<ByteRange> extents;
  for (const Array &array : arrays)
    if (array.bound == Bound::Other ||
        (array.bound == Bound::Stack && !contains(callersStack(), array.bytes)) ||
        (array.bound == Bound::HeapBlock && !isTrackedBlock(array.block)))
      extents.push_back(array.bytes);
  return extents;
}

std::intptr_t PlanKey::distanceOf(Index array, const Run &run) const {
  const bundle::Array &described = model->kernel.arrays[array];
  return described.storage != Storage::Rows && model->nodes[described.base].isUniform()
             ? std::intptr_t(run.uniforms.valueOf(described.base) - arrays[array].base)
             : 0;
}

bool PlanKey::hasSameData(const Run &run) const {
  if (!hasSameShape(run))
    return false;
  for (Index index = 0; index < arrays.size(); ++index)
    if (!isEmpty(arrays[index].bytes) && distanceOf(index, run))
      return false;
  return true;
}

bool PlanKey::hasSameShape(const Run &run) const {
  if (run.values.size() != values.size() || !run.arguments.extents.empty() ||
      !std::equal(values.data(), values.data() + model->firstFreeBase, run.values.data()))
    return false;
  for (std::size_t size = firstObjectIn(run) + 1; size < values.size(); size += 2)
    if (values[size] != run.values[size])
      return false;
  return true;
}

/// The loop's variables lie elsewhere for each caller. That matters only where an array is.
bool PlanKey::canMoveVariables(const Relocation &relocation, const Run &run) const {
  auto meetsArray = [&](ByteRange before, ByteRange now) {
    return std::ranges::any_of(relocation.moves, [&](Relocation::Move move) {
      return overlap(move.from, before) || overlap(shifted(move.from, move.distance), now);
    });
  };
  std::size_t firstLoad = model->shapingNodes.size();
  for (std::size_t at = firstLoad; at < firstObjectIn(run); ++at)
    if (ByteRange loaded = run.uniforms.loads[at - firstLoad].bytes;
        values[at] != run.values[at] && (meetsArray({}, loaded) || meetsResult(loaded, run)))
      return false;
  for (std::size_t at = firstObjectIn(run); at < firstContainerIn(run, *model); at += 2) {
    auto bytesIn = [&](const std::vector<std::int64_t> &key) {
      return ByteRange{std::uintptr_t(key[at]), std::uintptr_t(key[at] + key[at + 1])};
    };
    if (values[at] != run.values[at] && meetsArray(bytesIn(values), bytesIn(run.values)))
      return false;
  }
  return true;
}

/// A plan may keep a scratch array to itself, and then does not show what that must not alias. If
/// the array is one of the loop's variables, it is enough that nothing else lies in that.
bool PlanKey::staysApart(Index scratch, const Relocation &relocation, const Run &run) const {
  for (std::size_t at = firstObjectIn(run); at < firstContainerIn(run, *model); at += 2) {
    if (std::uintptr_t(values[at]) != arrays[scratch].base)
      continue;
    ByteRange now{std::uintptr_t(run.values[at]), std::uintptr_t(run.values[at] + values[at + 1])};
    for (Index other = 0; other < arrays.size(); ++other) {
      auto [from, distance] = relocation.moves[other];
      std::uintptr_t base = arrays[other].base + distance;
      if (other == scratch
              ? base != now.begin
              : overlap(shifted(from, distance), now) || overlap({base, base + 1}, now))
        return false;
    }
    return !meetsOtherData(now, run);
  }
  return false;
}

/// Whether the array would be bounded as it was.
bool PlanKey::canMove(const Array &array, std::intptr_t distance, const Run &run) const {
  // A plan may depend on whether an array begins on a vector's boundary.
  if (distance % bundle::vectorBytes)
    return false;
  if (array.bound == Bound::None)
    return true;
  bool isInContainer = false;
  for (std::size_t at = firstContainerIn(run, *model); at < values.size(); at += 2) {
    std::uint64_t size = values[at + 1], before = array.base - values[at],
                  now = array.base + distance - run.values[at];
    if ((before < size || now < size) && before != now)
      return false;
    isInContainer |= before < size;
  }
  if (distance == 0)
    return true;
  return array.bound == Bound::HeapBlock ? isTrackedBlock(shifted(array.block, distance))
                                         : array.bound == Bound::Stated && isInContainer;
}

bool PlanKey::meetsResult(ByteRange bytes, const Run &run) const {
  for (std::size_t index = 0; index < model->kernel.results.size(); ++index)
    if (std::uintptr_t place = run.uniforms.addressOf(model->launchValues.resultPlaces[index]);
        overlap({place, place + model->kernel.results[index].size}, bytes))
      return true;
  return false;
}

/// Whether the bytes hold anything that the host reads or stores for the kernel.
bool PlanKey::meetsOtherData(ByteRange bytes, const Run &run) const {
  return meetsResult(bytes, run) || inspected.meets(bytes) ||
         std::ranges::any_of(run.uniforms.loads,
                             [&](auto load) { return overlap(load.bytes, bytes); });
}

std::optional<Relocation> PlanKey::relocationTo(const Run &run) const {
  if (!hasSameShape(run) || run.uniforms.hasFailed)
    return std::nullopt;
  Relocation relocation;
  for (Index index = 0; index < arrays.size(); ++index) {
    const Array &array = arrays[index];
    std::intptr_t distance = distanceOf(index, run);
    ByteRange moved = shifted(array.bytes, distance);
    if (!canMove(array, distance, run) ||
        (distance && (meetsOtherData(array.bytes, run) || meetsOtherData(moved, run))))
      return std::nullopt;
    for (Relocation::Move other : relocation.moves)
      if (other.distance != distance &&
          (overlap(other.from, array.bytes) || overlap(shifted(other.from, other.distance), moved)))
        return std::nullopt;
    relocation.moves.push_back({array.bytes, distance});
  }
  for (Index index = 0; index < arrays.size(); ++index)
    if (model->kernel.arrays[index].storage == Storage::Scratch && isEmpty(arrays[index].bytes) &&
        !staysApart(index, relocation, run))
      return std::nullopt;
  return canMoveVariables(relocation, run) ? std::optional(std::move(relocation)) : std::nullopt;
}

void PlanKey::relocate(const Relocation &relocation, const Run &run) {
  values = run.values;
  for (Index index = 0; index < arrays.size(); ++index) {
    Array &array = arrays[index];
    std::intptr_t distance = relocation.moves[index].distance;
    array.base += distance;
    array.bytes = shifted(array.bytes, distance);
    array.block = shifted(array.block, distance);
  }
}

} // namespace tornado::runtime
