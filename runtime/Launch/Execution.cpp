#include "Launch/Execution.h"

#include "Footprint/Hazards.h"
#include "Launch/Schedule.h"
#include "Launch/Transfers.h"
#include "Support/Messages.h"
#include "Support/Settings.h"

#include <bit>
#include <cstring>
#include <utility>

using tornado::bundle::Storage;
using Field = tornado::bundle::Parameter::Kind;

namespace tornado::runtime {
namespace {

/// For all work-items' copies of arrays. Those that are merged afterwards cost time too.
constexpr std::size_t privateBudget = std::size_t(1) << 30, mergedBudget = std::size_t(64) << 20;
constexpr std::size_t fewestPartialSums = 256;

std::size_t roundUp(std::size_t size, std::size_t unit) { return (size + unit - 1) / unit * unit; }

/// As in the kernel's `row_t` and `find_row`.
struct Row {
  std::int64_t pointer = 0, origin = 0, low = 0, high = 0;
};
std::size_t firstSlotOf(std::uint64_t pointer) { return pointer * 0x9e3779b97f4a7c15 >> 24; }

class Execution {
public:
  Execution(Footprint &footprint, Evaluator &evaluator, Device &device)
      : footprint(footprint), kernel(footprint.model.kernel), evaluator(evaluator), device(device),
        info(device.info()),
        hazards(findHazards(footprint, evaluator, usefulDepth(footprint, info))),
        schedule(chooseSchedule(footprint, hazards.depth, info)), arrays(kernel.arrays.size()) {}

  void run(RunRecord &record) {
    if ((kernel.needsDoubles && !info.hasDoubles) ||
        (kernel.needsLongAtomics && !info.hasLongAtomics))
      throw Fallback(Fallback::Kind::Surprising,
                     info.name + " lacks " + (info.hasDoubles ? "64-bit atomics" : "doubles") +
                         " [tornado-device]");
    std::size_t mostItems = planCopies();
    chooseGrid(schedule, kernel, info, groupLimit(kernel, info), mostItems);

    stream = device.openStream();
    bool inPlace = info.kind == DeviceKind::Cpu && settings().zeroCopy;
    Transfers transfers(
        footprint, *stream,
        {inPlace, inPlace && !mayBeUndone() && !hasNarrowAtomics(), info.maxBufferBytes});
    options = buildOptions(transfers);
    if (std::size_t most = std::min(kernelNamed("run").maxGroupSize(), groupLimit(kernel, info));
        most < schedule.groupSize()) {
      chooseGrid(schedule, kernel, info, std::bit_floor(most), mostItems);

      options = buildOptions(transfers);
    }
    prepareWork(transfers);
    log(transfers);

    bool hostHasChanged = false;
    try {
      launch();
      std::vector<std::uint64_t> results = readResults();
      hostHasChanged = true;
      transfers.fetch();
      storeResults(results);
      StreamTimes times = stream->finish();
      record = {true,
                info.name,
                {},
                transfers.bytesToDevice,
                transfers.bytesToHost,
                times.buildsFromSource,
                times.buildSeconds,
                times.kernelSeconds,
                times.copySeconds};
    } catch (const Fallback &) {
      throw;
    } catch (const std::exception &error) {
      if (hostHasChanged || (transfers.changesHostInPlace() && stream->hasQueuedKernel()))
        fatal(describe(footprint.model.loop) +
              " failed after it had changed data: " + error.what());
      throw;
    }
    if (settings().logCopies)
      logLine(describe(footprint.model.loop) + " copied " + std::to_string(record.bytesToDevice) +
              " bytes to the device and " + std::to_string(record.bytesToHost) + " back");
  }

private:
  /// The values of an array's parameters.
  struct Placed {
    const Buffer *buffer = nullptr;
    std::int64_t origin = 0, low = 0, high = 0, side = 0, sideSize = 0;
    bool hasPartialSums = false;
  };

  bool hasCopies(Index array) const {
    return kernel.arrays[array].storage >= Storage::Private || arrays[array].hasPartialSums;
  }

  /// The bytes that each work-item needs for its copy of an array.
  std::size_t copySize(Index array) const {
    std::size_t size = arrays[array].sideSize;
    return kernel.arrays[array].storage == Storage::Scratch
               ? size + size / kernel.arrays[array].granule * 4
               : size;
  }

  /// Returns how many work-items there is memory for.
  std::size_t planCopies() {
    std::size_t mostItems = SIZE_MAX;
    for (Index index = 0; index < arrays.size(); ++index) {
      const ArrayUse &use = footprint.arrays[index];
      Placed &array = arrays[index];
      Contention &contention = hazards.arrays[index];
      contention.isAtomic &= !contention.isClaimed;
      if (!isEmpty(use.bytes)) {
        array.low = std::int64_t(use.bytes.begin - use.base);
        array.high = std::int64_t(use.bytes.end - use.base);
      }
      array.sideSize = roundUp(array.high - (array.low & -8), 64);
      array.hasPartialSums = kernel.arrays[index].wantsPartialSums && contention.isAtomic &&
                             array.sideSize * fewestPartialSums <= mergedBudget;
      if (hasCopies(index) && array.sideSize) {
        std::size_t budget = kernel.arrays[index].storage == Storage::Private
                                 ? std::min(privateBudget, info.maxBufferBytes / 4)
                                 : mergedBudget;
        mostItems = std::min(mostItems, std::max<std::size_t>(1, budget / copySize(index)));
      }
      Wide iterations = 1;
      for (std::uint64_t count : schedule.counts)
        iterations *= count;
      if ((contention.isClaimed || kernel.arrays[index].storage == Storage::Scratch) &&
          iterations >= UINT32_MAX)
        throw Fallback(Fallback::Kind::Surprising,
                       "it has too many iterations to tell which one wrote '" +
                           kernel.arrays[index].name + "' [tornado-too-large]");
    }
    return mostItems;
  }

  bool mayBeUndone() const {
    bool mayFail = kernel.mayFail;
    for (Index index = 0; index < arrays.size(); ++index)
      mayFail |= footprint.arrays[index].needsCheck || hazards.arrays[index].isClaimed ||
                 kernel.arrays[index].storage == Storage::Scratch;
    return mayFail;
  }

  /// They rewrite the whole word, of which the rest may not be the loop's.
  bool hasNarrowAtomics() const {
    return std::ranges::any_of(kernel.accesses, [&](const bundle::Access &access) {
      return access.size < 4 &&
             (access.kind == bundle::Access::Kind::Atomic || hazards.arrays[access.array].isAtomic);
    });
  }

  std::string buildOptions(const Transfers &transfers) const {
    std::string text = "-cl-std=CL1.2 -w";
    if (kernel.fastMath)
      text += " -cl-mad-enable -cl-no-signed-zeros";
    else if (info.hasExactDivision)
      text += " -cl-fp32-correctly-rounded-divide-sqrt";
    auto define = [&](const std::string &name, std::size_t value) {
      text += " -D" + name + '=' + std::to_string(value);
    };
    define("DEPTH", hazards.depth);
    define("COARSE", schedule.isCoarse);
    define("ONE_EACH", schedule.coversIterations);
    define("SPAN", schedule.span);
    define("SKEW", schedule.skew);
    define("GROUP", groupLimit(kernel, info));
    define("NVIDIA", info.platform.starts_with("NVIDIA"));
    text += transfers.arraysAreDistinct() ? " -DRESTRICT=restrict" : " -DRESTRICT=";
    text += schedule.hasNarrowCounters ? " -Dcounter_t=int" : " -Dcounter_t=long";
    text += schedule.hasNarrowOffsets ? " -Doffset_t=int" : " -Doffset_t=long";
    for (unsigned level = 0; level < schedule.axes.size(); ++level)
      define("AXIS_" + std::to_string(level), schedule.axes[level]);
    for (Index index = 0; index < arrays.size(); ++index) {
      std::string number = std::to_string(index);
      define("CHECK_" + number, footprint.arrays[index].needsCheck);
      if (kernel.arrays[index].mayBeContended) {
        define("ATOMIC_" + number, hazards.arrays[index].isAtomic);
        define("CLAIM_" + number, hazards.arrays[index].isClaimed);
      }
      if (kernel.arrays[index].wantsPartialSums)
        define("PARTIAL_" + number, arrays[index].hasPartialSums);
    }
    return text;
  }

  Kernel &kernelNamed(const char *name) {
    return stream->kernel(kernel.source, footprint.model.sourceHash, options, name);
  }

  std::vector<Row> tableOfRows(Index array, const Transfers &transfers) const {
    const auto &rows = footprint.arrays[array].rows;
    std::vector<Row> table(std::bit_ceil(2 * rows.size() + 1));
    for (const auto &[pointer, row] : rows) {
      ByteRange bytes = row.bytes;
      std::size_t slot = firstSlotOf(pointer);
      while (table[slot % table.size()].pointer)
        ++slot;
      table[slot % table.size()] = {std::int64_t(pointer), transfers.locate(pointer, bytes).offset,
                                    std::int64_t(bytes.begin - pointer),
                                    std::int64_t(bytes.end - pointer)};
    }
    return table;
  }

  /// Lays out and fills the work buffer.
  void prepareWork(const Transfers &transfers) {
    std::size_t size = 0;
    std::vector<ByteRange> zeroed;
    auto reserve = [&](std::size_t bytes, std::size_t zeroBytes) {
      zeroed.push_back({size, size + zeroBytes});
      return std::int64_t(std::exchange(size, roundUp(size + bytes, 64)));
    };
    reserve(bundle::resultsOffset + 8 * kernel.results.size(),
            mayBeUndone() ? bundle::resultsOffset : 0);
    partials = reserve(schedule.groups() * kernel.stateBytes, 0);

    std::map<Index, std::vector<Row>> tables;
    std::map<const Buffer *, std::pair<std::int64_t, unsigned>> claims;
    for (Index index = 0; index < arrays.size(); ++index) {
      const bundle::Array &described = kernel.arrays[index];
      Placed &array = arrays[index];
      if (described.storage == Storage::Private) {
        array.origin = -(array.low & -8);
        array.side = reserve(schedule.items() * copySize(index), 0);
        continue;
      }
      Transfers::Location location =
          transfers.locate(footprint.arrays[index].base, footprint.arrays[index].bytes);
      array.buffer = location.buffer;
      array.origin = location.offset;
      if (described.storage == Storage::Rows) {
        array.sideSize = std::ssize(tables[index] = tableOfRows(index, transfers));
        array.low = reserve(array.sideSize * sizeof(Row), 0);
      }
      if (described.storage == Storage::Scratch) {
        std::size_t stamps = (schedule.items() + 1) * (copySize(index) - array.sideSize);
        array.side = reserve(stamps + schedule.items() * array.sideSize, stamps);
      } else if (array.hasPartialSums) {
        array.side = reserve(schedule.items() * array.sideSize, schedule.items() * array.sideSize);
      } else if (hazards.arrays[index].isClaimed) {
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

    if (size > info.maxBufferBytes)
      throw Fallback(Fallback::Kind::Surprising,
                     "its private arrays do not fit the device [tornado-device]");
    work = stream->allocate(size);
    for (ByteRange range : united(zeroed))
      stream->zero(*work, range.begin, range.end - range.begin);
    for (const auto &[index, table] : tables)
      stream->write(*work, arrays[index].low, table.data(), table.size() * sizeof(Row));
  }

  std::uint64_t valueOf(const bundle::Parameter &parameter) {
    Index index = parameter.index;
    switch (parameter.kind) {
    case Field::Node:
      return evaluator.constantOf(index);
    case Field::Count:
      return index < schedule.counts.size() ? schedule.counts[index] : 1;
    case Field::Origin:
      return arrays[index].origin;
    case Field::Low:
      return arrays[index].low;
    case Field::High:
      return arrays[index].high;
    case Field::Side:
      return arrays[index].side;
    case Field::SideSize:
      return arrays[index].sideSize;
    case Field::Items:
      return schedule.items();
    case Field::Partials:
      break;
    }
    return partials;
  }

  void launch() {
    std::vector<std::byte> parameters;
    for (const bundle::Parameter &parameter : kernel.parameters) {
      std::uint64_t value = valueOf(parameter);
      parameters.resize(roundUp(parameters.size(), parameter.size) + parameter.size);
      std::memcpy(&parameters[parameters.size() - parameter.size], &value, parameter.size);
    }
    parameters.resize(roundUp(parameters.size(), 8));
    std::vector<KernelArgument> arguments{std::span<const std::byte>(parameters), work.get()};
    if (kernel.parametersInBuffer) {
      parameterBuffer = stream->allocate(parameters.size());
      stream->write(*parameterBuffer, 0, parameters.data(), parameters.size());
      arguments[0] = parameterBuffer.get();
    }

    std::size_t mergedBytes = 0;
    for (Index index = 0; index < arrays.size(); ++index) {
      arguments.emplace_back(arrays[index].buffer);
      if (hasCopies(index) && kernel.arrays[index].storage != Storage::Private)
        mergedBytes = std::max<std::size_t>(mergedBytes, arrays[index].sideSize);
    }
    Kernel *merge = mergedBytes ? &kernelNamed("merge") : nullptr,
           *finish = kernel.stateBytes ? &kernelNamed("finish") : nullptr;
    auto groupFor = [&](const Kernel &other) {
      return std::bit_floor(std::min(other.maxGroupSize(), groupLimit(kernel, info)));
    };
    stream->run(kernelNamed("run"), arguments, schedule.grid);
    if (merge)
      stream->run(
          *merge, arguments,
          {{std::min<std::size_t>(mergedBytes / groupFor(*merge) + 1, info.computeUnits), 1, 1},
           {groupFor(*merge), 1, 1}});
    if (finish) {
      std::int64_t groups = std::int64_t(schedule.groups());
      arguments.resize(2);
      arguments.emplace_back(std::as_bytes(std::span(&groups, 1)));
      stream->run(*finish, arguments, {{1, 1, 1}, {groupFor(*finish), 1, 1}});
    }
  }

  /// The fault's word, and then the results. Throws Fallback if the kernel gave up.
  std::vector<std::uint64_t> readResults() {
    std::vector<std::uint64_t> words(
        1 + std::ranges::count(kernel.results, bundle::none, &bundle::Result::value));
    std::size_t first = !mayBeUndone();
    if (first < words.size())
      stream->read(*work, first * 8, &words[first], (words.size() - first) * 8);
    else
      stream->finish();
    switch (bundle::Fault(words[0])) {
    case bundle::Fault::None:
      return words;
    case bundle::Fault::FailingPath:
      throw Fallback(Fallback::Kind::Failure,
                     "an iteration took a path that fails [tornado-failing-path]");
    case bundle::Fault::OutOfBounds:
      throw Fallback(Fallback::Kind::Surprising,
                     "a subscript went outside what was known of " +
                         namesOf([&](Index array) { return footprint.arrays[array].needsCheck; }) +
                         "; if it is right, give the extent in an 'in' or 'inout' clause "
                         "[tornado-unknown-extent]");
    case bundle::Fault::Contention:
      throw Fallback(Fallback::Kind::Surprising,
                     "two iterations updated the same element of " + namesOf([&](Index array) {
                       return hazards.arrays[array].isClaimed;
                     }) + " [tornado-dependence]");
    case bundle::Fault::ReadBeforeWrite:
      break;
    }
    throw Fallback(
        Fallback::Kind::Surprising,
        "an iteration read a scratch variable before it had written it [tornado-dependence]");
  }

  std::string namesOf(const std::function<bool(Index)> &isWanted) const {
    std::string names;
    for (Index index = 0; index < arrays.size(); ++index)
      if (isWanted(index))
        names += (names.empty() ? "'" : " or '") + kernel.arrays[index].name + "'";
    return names;
  }

  void storeResults(const std::vector<std::uint64_t> &words) {
    auto computed = words.begin();
    for (const bundle::Result &result : kernel.results) {
      std::uint64_t value =
          result.value == bundle::none ? *++computed : evaluator.constantOf(result.value);
      if (result.value != bundle::none && kernel.nodes[result.value].bits == 1)
        value &= 1;
      // What the loop has not changed may be behind a null pointer, or be another thread's.
      std::uintptr_t address = evaluator.constantOf(result.address);
      auto *place = reinterpret_cast<void *>(address);
      ByteRange bytes{address, address + result.size};
      if ((evaluator.bounds.isInVariable(bytes) || isReadable(bytes)) &&
          std::memcmp(place, &value, result.size) != 0)
        std::memcpy(place, &value, result.size);
    }
  }

  void log(const Transfers &transfers) const {
    auto triple = [](const std::array<std::size_t, 3> &sizes) {
      return std::to_string(sizes[0]) + 'x' + std::to_string(sizes[1]) + 'x' +
             std::to_string(sizes[2]);
    };
    if (settings().logKernels || settings().logPlan)
      logLine(describe(footprint.model.loop) + " runs on " + info.name + " as " +
              triple(schedule.grid.groups) + " groups of " + triple(schedule.grid.groupSize) +
              ", built with " + options);
    for (Index index = 0; settings().logPlan && index < arrays.size(); ++index)
      if (const ArrayUse &use = footprint.arrays[index]; !isEmpty(use.bytes))
        logLine("  '" + kernel.arrays[index].name + "': bytes " +
                std::to_string(arrays[index].low) + " to " + std::to_string(arrays[index].high) +
                (use.isWritten ? transfers.changesHostInPlace() ? ", written in place" : ", written"
                               : ""));
  }

  Footprint &footprint;
  const bundle::Kernel &kernel;
  Evaluator &evaluator;
  Device &device;
  const DeviceInfo &info;
  Hazards hazards;
  Schedule schedule;
  std::vector<Placed> arrays;
  std::string options;
  std::int64_t partials = 0;
  std::unique_ptr<Stream> stream;
  std::unique_ptr<Buffer> work, parameterBuffer;
};

} // namespace

std::string describe(const bundle::Loop &loop) {
  return "loop '" + loop.name + loop.instantiation + "' (" + loop.file + ':' +
         std::to_string(loop.line) + ')';
}

void execute(Footprint &footprint, Evaluator &evaluator, Device &device, RunRecord &record) {
  Execution(footprint, evaluator, device).run(record);
}

} // namespace tornado::runtime
