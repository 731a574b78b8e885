#include "Execution/KernelCall.h"

#include "Execution/VariantBuild.h"
#include "Planning/MappingWords.h"
#include "Planning/RowTable.h"
#include "Support/Settings.h"

#include <bit>
#include <utility>

using tornado::bundle::Storage;
using Field = tornado::bundle::Parameter::Kind;

namespace tornado::runtime {
namespace {

/// Between the fault and the results.
constexpr std::size_t arrivalsOffset = 4;

/// A chained scan counts the tiles that have been taken, and marks each word of their totals.
std::size_t bytesOfTotals(const Plan &plan) {
  const Geometry &geometry = plan.geometry;
  if (!geometry.isChained)
    return geometry.groups() * plan.kernel.scannedBytes;
  return sizeof(std::uint64_t) +
         2 * divideUp(geometry.counts[0], geometry.groupSize() * geometry.span) *
             plan.kernel.scannedBytes;
}

[[noreturn]] void leaveOrderToHost() {
  throw Fallback(Fallback::Kind::Failure,
                 "with these values, an accumulation depends on its order [tornado-order]");
}

} // namespace

Verdicts verdictsIn(const Plan &plan, std::span<const std::uint64_t> words) {
  std::span verdicts = words.last(plan.verdictCount);
  if (std::ranges::count(verdicts, bundle::hostDecides))
    leaveOrderToHost();
  return std::ranges::any_of(verdicts, std::identity()) ? Verdicts(verdicts.begin(), verdicts.end())
                                                        : Verdicts();
}

/// A processor needs one for each core. A GPU hides its latencies with many more, and below an
/// eighth of those it is mostly idle.
static std::uint64_t workItemsNeeded(const Target &target) {
  const DeviceInfo &device = target.device;
  bool isLikeGpu = device.kind != DeviceKind::Cpu || posesAsGpu(target);
  return std::uint64_t(device.computeUnits) * (isLikeGpu ? device.hardware.itemsPerUnit / 8 : 1);
}

KernelCall::KernelCall(Plan &plan, Queue &queue, Account account, bool maySpecialise)
    : plan(plan), kernel(plan.kernel), queue(queue), account(account),
      specialiser(plan, maySpecialise && !plan.footprint.slice), options(plan.buildOptions()),
      run(&kernelNamed("run")) {
  if (!plan.isExplicit() && run->maxGroupSize() < plan.geometry.groupSize()) {
    plan.limitGroup(run->maxGroupSize());
    options = plan.buildOptions();
    run = &kernelNamed("run");
  }
  for (Index index = 0; index < plan.arrays.size(); ++index)
    if (plan.hasCopies(index) && kernel.arrays[index].storage != Storage::Private)
      mergedBytes = std::max<std::size_t>(mergedBytes, plan.arrays[index].sideSize);
  merge = mergedBytes ? &kernelNamed("merge") : nullptr;
  count = kernel.carried == bundle::Carried::Scan && !plan.geometry.isChained
              ? &kernelNamed("count")
              : nullptr;
  recordVariants(account, {.workItems = plan.geometry.items(),
                           .workItemsNeeded = workItemsNeeded(plan.target)});
  deliversResults = plan.finishesItself();
  finish = kernel.stateBytes && !deliversResults ? &kernelNamed("finish") : nullptr;

  std::size_t size = 0;
  for (const bundle::Parameter &parameter : kernel.parameters) {
    size = roundUp(size, parameter.size) + parameter.size;
    slots.push_back({parameter.kind == Field::Node ? parameter.index : bundle::none,
                     unsigned(size - parameter.size), parameter.size});
  }
  values.resize(slots.size());
  parameters.resize(roundUp(size, 8));
  if (kernel.parametersInBuffer)
    parameterBuffer = queue.allocate(parameters.size());
  results.resize(1 + std::ranges::count(kernel.results, bundle::none, &bundle::Result::value) +
                 plan.verdictCount);
}

Kernel &KernelCall::kernelNamed(const char *name) {
  return buildVariant(queue, plan.footprint.model, plan.variant(), options, name, account);
}

void KernelCall::place(std::span<const Location> segments) {
  auto locate = [&](std::uintptr_t pointer, ByteRange within) {
    if (isEmpty(within))
      return Location{};
    std::size_t index = plan.demands.segmentOf(within);
    Location location = segments[index];
    location.offset += std::int64_t(pointer - plan.demands.segments[index].bytes.begin);
    return location;
  };
  std::size_t size = 0, items = plan.geometry.items();
  zeroed.clear();
  auto reserve = [&](std::size_t bytes, std::size_t zeroBytes) {
    zeroed.push_back({size, size + zeroBytes});
    return std::int64_t(
        std::exchange(size, roundUp(size + bytes, plan.target.device.hardware.lineBytes)));
  };
  reserve(bundle::resultsOffset + 8 * (kernel.results.size() + plan.verdictCount),
          plan.mayBeUndone ? bundle::resultsOffset : 0);
  std::size_t reservedFirst = size;
  ticketPlace = reserve(plan.replaysHugeTerms ? sizeof(std::uint32_t) : 0, 0);
  logPlace = kernel.outputs.empty() ? 0 : reserve(8 * std::size_t(bundle::logWords), 8);
  partials = reserve(plan.geometry.groups() * kernel.stateBytes, 0);
  totals = reserve(bytesOfTotals(plan), plan.geometry.isChained ? bytesOfTotals(plan) : 0);
  if (const auto &phases = plan.geometry.phases) {
    slices =
        reserve(roundUp(items >> phases->crewBits, phases->interleaved) * phases->sliceBytes, 0);
    // A room has a place for each member, and for those who gather.
    rooms = reserve(phases->isStaged ? 2 * items * sizeof(std::int64_t) : 0, 0);
    waiting = reserve(
        phases->isStaged ? items * (kernel.phased.savedBytes + kernel.stateBytes + 8) : 0, 0);
  } else if (kernel.carried == bundle::Carried::Wavefront) {
    waiting = reserve(items * kernel.stateBytes, 0);
  }

  tableBytes = 0;
  std::vector<std::int64_t> offsets;
  std::map<const Buffer *, std::pair<std::int64_t, unsigned>> claims;
  arrays.resize(plan.arrays.size());
  for (Index index = 0; index < arrays.size(); ++index) {
    const bundle::Array &described = kernel.arrays[index];
    const ArrayUse &use = plan.footprint.arrays[index];
    Placed &array =
        arrays[index] = {.low = plan.arrays[index].low, .sideSize = plan.arrays[index].sideSize};
    if (described.storage == Storage::Private) {
      array.origin = -(array.low & -8);
      array.side =
          reserve(plan.hasCopies(index) ? items / plan.geometry.crew * plan.copySize(index) : 0, 0);
      continue;
    }
    Location location = locate(use.base, extentOf(use));
    array.buffer = location.buffer;
    array.origin = location.offset;
    if (described.storage == Storage::Rows) {
      array.origin += std::int64_t(extentOf(use).begin - use.base);
      array.sideSize = std::int64_t(slotsFor(described, use));
      tableBytes += array.sideSize * sizeof(Row);
      array.low = offsets.emplace_back(reserve(array.sideSize * sizeof(Row), 0));
    }
    if (described.storage == Storage::Scratch && plan.hasCopies(index)) {
      std::size_t stamps = (items + 1) * (plan.copySize(index) - array.sideSize);
      array.side = reserve(stamps + items * array.sideSize, stamps);
    } else if (plan.arrays[index].hasPartialSums) {
      array.side = reserve(items * array.sideSize, items * array.sideSize);
    } else if (plan.hazards.arrays[index].isClaimed) {
      // Arrays that share a buffer must see each other's claims.
      std::size_t bytes = location.bufferBytes / described.granule * 4;
      auto [claim, isNew] = claims.try_emplace(location.buffer);
      if (isNew)
        claim->second = {reserve(bytes, bytes), described.granule};
      if (claim->second.second != described.granule)
        throw Fallback(Fallback::Kind::Surprising,
                       "'" + described.name +
                           "' shares memory with an array of another type [tornado-overlap]");
      array.side = claim->second.first;
    }
  }

  if (size > plan.target.device.maxBufferBytes)
    throw Fallback(Fallback::Kind::Surprising,
                   "its private arrays do not fit the device [tornado-device]");
  if (!work || size != workBytes) {
    std::unique_ptr<Buffer> made = queue.allocate(size);
    // Each launch leaves its count of groups at zero.
    if (deliversResults)
      queue.zero(*made, arrivalsOffset, sizeof(std::uint32_t));
    if (plan.replaysHugeTerms)
      queue.zero(*made, ticketPlace, sizeof(std::uint32_t));
    work = std::move(made);
    workBytes = size;
    tabledOffsets.clear();
  }
  zeroed = united(std::move(zeroed));
  for (const Location &segment : segments.first(tableBytes ? segments.size() : 0))
    offsets.push_back(segment.offset);
  if (std::exchange(tabledOffsets, {}) != offsets)
    for (Index index = 0; index < arrays.size(); ++index)
      if (kernel.arrays[index].storage == Storage::Rows) {
        std::vector<Row> table =
            tableOfRows(kernel.arrays[index], plan.footprint.arrays[index],
                        [&](ByteRange bytes) { return locate(bytes.begin, bytes).offset; });
        queue.write(*work, arrays[index].low, table.data(), {table.size() * sizeof(Row)});
      }
  tabledOffsets = std::move(offsets);

  setPlacedParameters();

  // Each buffer among its arguments makes a launch slower.
  bool usesWork =
      plan.mayBeUndone || kernel.stateBytes || results.size() > 1 || size > reservedFirst;
  arguments = {std::span<const std::byte>(parameters), usesWork ? work.get() : nullptr};
  if (parameterBuffer)
    arguments[0] = parameterBuffer.get();
  for (const Placed &array : arrays)
    arguments.emplace_back(array.buffer);
  resultBuffer = work.get();
  if (deliversResults)
    arguments.emplace_back(resultBuffer);
}

void KernelCall::runAloneWith(const Buffer &last) {
  if (std::exchange(deliversResults, false))
    arguments.pop_back();
  arguments.emplace_back(&last);
  merge = finish = nullptr;
}

bool KernelCall::keepsWork() const {
  constexpr std::size_t largestKept = 1 << 20;
  return workBytes - tableBytes <= std::max(largestKept, tableBytes);
}

bool KernelCall::trim() {
  if (!keepsWork())
    work.reset();
  return !work;
}

std::uint64_t KernelCall::valueOf(const bundle::Parameter &parameter) const {
  Index index = parameter.index;
  switch (parameter.kind) {
  case Field::Count:
    return index < plan.geometry.counts.size() ? plan.geometry.counts[index] : 1;
  case Field::Origin:
    return arrays[index].origin;
  case Field::Low:
    return arrays[index].low;
  case Field::High:
    return plan.arrays[index].high;
  case Field::Side:
    return arrays[index].side;
  case Field::SideSize:
    return arrays[index].sideSize;
  case Field::Items:
    return plan.geometry.items();
  case Field::Skipped:
    return plan.footprint.slice ? plan.footprint.slice->first : 0;
  case Field::StampBase:
    return plan.footprint.slice ? std::uint64_t(plan.footprint.slice->number) << sliceStampBits : 0;
  case Field::Arrivals:
    return arrivalsOffset;
  case Field::Partials:
    return partials;
  case Field::IsShared:
    return plan.hazards.arrays[index].isAtomic;
  case Field::TicketPlace:
    return ticketPlace;
  case Field::Slices:
    return slices;
  case Field::Log:
    return logPlace;
  case Field::Launches:
    return plan.geometry.launches;
  case Field::Rooms:
    return rooms;
  case Field::Waiting:
    return waiting;
  case Field::Totals:
    return totals;
  case Field::Launch:
  case Field::Ticket:
  case Field::Verdict:
  case Field::Node:
    break;
  }
  return 0;
}

void KernelCall::setPlacedParameters() {
  for (std::size_t index = 0; index < slots.size(); ++index)
    if (kernel.parameters[index].kind != Field::Node)
      storeNumber(&parameters[slots[index].offset],
                  values[index] = valueOf(kernel.parameters[index]), slots[index].size);
}

void KernelCall::setParameters(Uniforms &uniforms, const Verdicts &verdicts) {
  std::byte *fields = parameters.data();
  std::uint64_t *value = values.data();
  for (auto [node, offset, size] : slots) {
    if (node != bundle::none)
      storeNumber(fields + offset, *value = uniforms.valueOf(node), size);
    ++value;
  }
  for (std::size_t index = 0; (plan.verdictCount || plan.replaysHugeTerms) && index < slots.size();
       ++index)
    if (const bundle::Parameter &own = kernel.parameters[index]; own.kind == Field::Verdict)
      storeNumber(fields + slots[index].offset, verdicts.empty() ? 0 : verdicts[own.index],
                  own.size);
    else if (own.kind == Field::Ticket && plan.replaysHugeTerms)
      storeNumber(fields + slots[index].offset, ticket = ticket % UINT32_MAX + 1, own.size);
  if (parameterBuffer)
    queue.write(*parameterBuffer, 0, parameters.data(), {parameters.size()});
}

std::size_t KernelCall::groupFor(const Kernel &other) const {
  return std::bit_floor(std::min(other.maxGroupSize(), plan.largestGroup()));
}

void KernelCall::enqueue(Uniforms &uniforms, const Verdicts &verdicts, bool hostReadsResults) {
  setParameters(uniforms, verdicts);
  for (ByteRange range : zeroed)
    queue.zero(*work, range.begin, sizeOf(range));

  // A merge may find a fault after the results have left.
  if (deliversResults) {
    const Buffer *mapped =
        hostReadsResults && !merge ? queue.resultBuffer(8 * results.size()) : nullptr;
    arguments.back() = resultBuffer = mapped ? mapped : work.get();
  }

  Kernel *specialised = verdicts.empty()
                            ? specialiser.kernelFor(values, queue, account)
                            : &buildVariant(queue, plan.footprint.model, plan.variant(),
                                            options + " -DSECOND_PASS", "run", account);
  if (count)
    queue.run(*count, std::span(arguments).first(arguments.size() - deliversResults),
              plan.geometry.grid, account);
  queue.run(specialised ? *specialised : *run, arguments, plan.geometry.grid, account);
  if (plan.geometry.launches > 1)
    enqueueLaterLaunches(specialised ? *specialised : *run);
  if (merge) {
    std::size_t groups =
        std::min<std::size_t>(mergedBytes / groupFor(*merge) + 1, plan.target.device.computeUnits);
    queue.run(*merge, std::span(arguments).first(arguments.size() - deliversResults),
              {{groups, 1, 1}, {groupFor(*merge), 1, 1}}, account);
  }
  if (finish && !plan.footprint.slice)
    enqueueFinish(work.get(), std::int64_t(plan.geometry.groups()));
}

void KernelCall::copyResult(std::size_t number, std::size_t size, const Buffer &to,
                            std::size_t offset) const {
  queue.copy(to, offset, *work, bundle::resultsOffset + 8 * number, size);
}

void KernelCall::enqueueLaterLaunches(Kernel &repeated) {
  auto parameter = std::ranges::find(kernel.parameters, Field::Launch, &bundle::Parameter::kind);
  const Slot &slot = slots.at(parameter - kernel.parameters.begin());
  for (std::uint64_t number = 1; number < plan.geometry.launches; ++number) {
    storeNumber(&parameters[slot.offset], number, slot.size);
    if (parameterBuffer)
      queue.write(*parameterBuffer, 0, parameters.data(), {parameters.size()});
    queue.run(repeated, arguments, plan.geometry.grid, account);
  }
  storeNumber(&parameters[slot.offset], 0, slot.size);
}

void KernelCall::enqueueFinish(const Buffer *states, std::int64_t groups) {
  std::array<KernelArgument, 3> own{std::span<const std::byte>(parameters), states,
                                    std::as_bytes(std::span(&groups, 1))};
  if (parameterBuffer)
    own[0] = parameterBuffer.get();
  queue.run(*finish, own, {{1, 1, 1}, {groupFor(*finish), 1, 1}}, account);
}

std::vector<std::byte> KernelCall::readStates() {
  std::vector<std::byte> states(plan.geometry.groups() * kernel.stateBytes);
  queue.read(*work, partials, states.data(), {states.size()});
  queue.finish();
  return states;
}

const std::vector<std::uint64_t> &
KernelCall::combine(std::span<const std::vector<std::byte>> states, Uniforms &uniforms,
                    const Verdicts &verdicts) {
  if (!finish)
    return results;
  std::vector<std::byte> all;
  // As in the kernel's `leave_partial`, all groups' first words come first.
  for (std::size_t word = 0, words = kernel.stateBytes / 4; word < words; ++word)
    for (std::span<const std::byte> own : states) {
      std::span row = own.subspan(word * (own.size() / words), own.size() / words);
      all.insert(all.end(), row.begin(), row.end());
    }
  arrays.resize(plan.arrays.size());
  partials = std::int64_t(roundUp(8 * results.size(), 64));
  std::unique_ptr<Buffer> buffer = queue.allocate(partials + all.size());
  queue.write(*buffer, partials, all.data(), {all.size()});
  setPlacedParameters();
  setParameters(uniforms, verdicts);
  enqueueFinish(buffer.get(), std::int64_t(all.size() / kernel.stateBytes));
  queue.read(*buffer, bundle::resultsOffset, results.data() + 1, {(results.size() - 1) * 8});
  queue.finish();
  return results;
}

void KernelCall::readOutput() {
  output = {};
  std::uint32_t used = 0;
  queue.read(*work, logPlace, &used, {sizeof used});
  if (used == 0)
    return;
  // A later slice may yet fail, and a check has the host run the loop as well.
  if (plan.footprint.slice || settings().checks.any())
    throw Fallback(Fallback::Kind::Failure, "an iteration printed [tornado-failing-path]");
  std::vector<std::uint64_t> words(std::min(used, bundle::logWords - 1));
  queue.read(*work, logPlace + 8, words.data(), {8 * words.size()});
  output = OutputLog(kernel, words);
}

const std::vector<std::uint64_t> &KernelCall::readResults() {
  // The first word is the fault.
  std::size_t first = !plan.mayBeUndone;
  if (first < results.size())
    queue.read(*resultBuffer, first * 8, &results[first], {(results.size() - first) * 8});
  switch (bundle::Fault(results[0])) {
  case bundle::Fault::None:
    if (!kernel.outputs.empty())
      readOutput();
    return results;
  case bundle::Fault::Exhausted:
    throw Fallback(Fallback::Kind::Surprising,
                   "an iteration recursed too deeply, or allocated or printed too much "
                   "[tornado-too-large]");
  case bundle::Fault::UnknownTarget:
    throw Fallback(Fallback::Kind::Surprising,
                   "it called a function through a pointer that its kernel lacks "
                   "[tornado-indirect-call]");
  case bundle::Fault::HostCode:
    throw Fallback(Fallback::Kind::Surprising,
                   "a condition in it turned on code that only the host can run "
                   "[tornado-failing-path]");
  case bundle::Fault::FailingPath:
    throw Fallback(Fallback::Kind::Failure,
                   "an iteration took a path that fails [tornado-failing-path]");
  case bundle::Fault::OutOfBounds:
    throw Fallback(
        Fallback::Kind::Surprising,
        "a subscript went outside what was known of " + namesOf([&](Index array) {
          return plan.footprint.arrays[array].needsCheck && !kernel.arrays[array].isElastic;
        }) + "; if it is right, give the extent in " +
            (plan.isExplicit() ? "'tornado_in' or 'tornado_inout'" : "an 'in' or 'inout' clause") +
            " [tornado-unknown-extent]");
  case bundle::Fault::Contention:
    throw Fallback(Fallback::Kind::Surprising,
                   "two iterations updated the same element of " + namesOf([&](Index array) {
                     return plan.hazards.arrays[array].isClaimed;
                   }) + " [tornado-dependence]");
  case bundle::Fault::Order:
    leaveOrderToHost();
  case bundle::Fault::ReadBeforeWrite:
    break;
  }
  throw Fallback(
      Fallback::Kind::Surprising,
      "an iteration read a scratch variable before it had written it [tornado-dependence]");
}

std::string KernelCall::namesOf(const std::function<bool(Index)> &isWanted) const {
  std::string names;
  for (Index index = 0; index < arrays.size(); ++index)
    if (isWanted(index))
      names += (names.empty() ? "'" : " or '") + kernel.arrays[index].name + "'";
  return names;
}

std::string KernelCall::describe() const {
  auto triple = [](const std::array<std::size_t, 3> &sizes) {
    return std::to_string(sizes[0]) + 'x' + std::to_string(sizes[1]) + 'x' +
           std::to_string(sizes[2]);
  };
  return triple(plan.geometry.grid.groups) + " groups of " + triple(plan.geometry.grid.groupSize) +
         ", " + describeMapping(plan) + ", built from variant '" +
         bundle::nameOf(kernel.variants[plan.variant()]) + "' with " + options;
}

} // namespace tornado::runtime
