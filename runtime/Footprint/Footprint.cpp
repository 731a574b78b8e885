#include "Footprint/Footprint.h"

#include "Footprint/Links.h"
#include "Footprint/Narrowing.h"
#include "Host/Mappings.h"
#include "Support/Settings.h"

#include <bit>
#include <utility>

using tornado::bundle::Region;
using tornado::bundle::Storage;

namespace tornado::runtime {
namespace {

using Truth = Evaluator::Truth;

constexpr Range anyIteration{0, Wide(1) << 62};
/// What an inner loop without a known count is taken to run, for weighing the work.
constexpr double typicalTrips = 16;

class FootprintFinder {
public:
  FootprintFinder(Footprint &footprint, Evaluator &evaluator)
      : footprint(footprint), model(footprint.model), kernel(model.kernel), evaluator(evaluator),
        // After a failure the sequential loop stops, and may never have gone where the kernel does.
        canBeCertain(!kernel.mayFail && !kernel.speculates) {}

  void run() {
    for (const bundle::Extent &extent : kernel.extents)
      evaluator.bounds.addSection(evaluator.constantOf(extent.base), sectionOf(extent));
    for (Index index = 0; index < kernel.arrays.size(); ++index)
      if (kernel.arrays[index].storage != Storage::Rows)
        footprint.arrays[index].base = evaluator.constantOf(kernel.arrays[index].base);
    summary();
    if (wouldGainFromScans()) {
      evaluator.enableScans();
      summary();
    }
    for (Index index = 0; index < kernel.accesses.size(); ++index)
      place(index);
    findRows();
    addLinkedRanges();
    footprint.unowned = united(std::exchange(evaluator.bounds.unowned, {}));
    footprint.restsOnData = changesWhatWasRead();
    if (!estimatesAreProofs())
      for (const bundle::Access &access : kernel.accesses)
        footprint.arrays[access.array].needsCheck |= isEstimate(access);
    for (const bundle::Extent &extent : kernel.extents)
      for (ArrayUse &use : footprint.arrays)
        use.isOverwritten |= extent.overwritten && use.base == evaluator.constantOf(extent.base) &&
                             contains(sectionOf(extent), use.bytes);
    for (const StatedExtent &extent : evaluator.statedExtents())
      for (ArrayUse &use : footprint.arrays)
        use.isOverwritten |= extent.use == TORNADO_WRITTEN && use.base == extent.bytes.begin &&
                             contains(extent.bytes, use.bytes);
  }

private:
  ByteRange sectionOf(const bundle::Extent &extent) {
    return bytesAt(evaluator.constantOf(extent.begin),
                   {0, std::max<std::int64_t>(evaluator.constantOf(extent.bytes), 0)}, 0);
  }

  void summary() {
    footprint.shapes.assign(kernel.accesses.size(), {});
    footprint.trips.assign(kernel.regions.size(), Range{0, 0});
    footprint.work = 0;
    visit(1, !kernel.speculates, 1);
  }

  Wide firstOf(Index region) const {
    return region == 1 && footprint.slice ? footprint.slice->first : 0;
  }

  /// Narrows the evaluator to a region. False if it never runs.
  bool enter(Index index, bool &isCertain, std::optional<Range> &trips) {
    const Region &region = kernel.regions[index];
    if (region.kind >= Region::Kind::Guard) {
      Truth truth = evaluator.assume(region.node, true);
      isCertain &= truth == Truth::Always || region.kind == Region::Kind::Fact;
      return truth != Truth::Never;
    }
    trips = index == 1 && footprint.slice ? Range{footprint.slice->count, footprint.slice->count}
                                          : evaluator.tripsOf(region.node);
    isCertain &= trips && trips->isSingle() && region.kind == Region::Kind::Loop;
    evaluator.setCounter(model.regions[index].depth - 1,
                         trips ? Range{firstOf(index), firstOf(index) + trips->high - 1}
                               : anyIteration);
    return !trips || trips->high > 0;
  }

  void visit(Index index, bool isCertain, double runs) {
    Evaluator::Scope scope(evaluator);
    std::optional<Range> &trips = footprint.trips[index];
    if (!enter(index, isCertain, trips))
      return;
    if (const Region &region = kernel.regions[index]; region.kind < Region::Kind::Guard) {
      double mean = trips ? double(trips->low + trips->high) / 2 : typicalTrips;
      runs *= model.nodes[region.node].isOpaque ? std::min(mean, typicalTrips) : mean;
      footprint.work += runs * kernel.costs[index];
    }
    for (Index access : model.regions[index].accesses) {
      Shape &shape = footprint.shapes[access] = shapeOf(access, isCertain);
      shape.isCertainUnlessFailing = shape.isCertain && !isEstimate(kernel.accesses[access]);
      shape.isCertain = shape.isCertainUnlessFailing && canBeCertain;
      if (const bundle::Array &array = kernel.arrays[kernel.accesses[access].array];
          array.storage == Storage::Private)
        placePrivate(array, footprint.arrays[kernel.accesses[access].array]);
    }
    for (Index child : model.regions[index].children)
      visit(child, isCertain, runs);
    if (index > 1 && kernel.regions[index].kind < Region::Kind::Guard &&
        model.regions[index].depth <= bundle::maxLoopDepth)
      narrowStepByStep(footprint, evaluator, index);
  }

  Shape shapeOf(Index access, bool isCertain) {
    Value offset = evaluator.valueOf(kernel.accesses[access].offset);
    if (!isGuess(offset.range) || offset.isAffine())
      offset = evaluator.math().interpret(offset, 64, true);
    return {true, isCertain && offset.isAffine(), evaluator.currentBox(), offset, {}};
  }

  bool isEstimate(const bundle::Access &access) const {
    return model.nodes[access.offset].isEstimate || model.regions[access.region].isEstimate;
  }

  bool changesWhatWasRead() const {
    std::vector<ByteRange> read = evaluator.peeked;
    for (const auto &[scan, range] : evaluator.scanned)
      read.push_back(scan.bytes);
    return std::ranges::any_of(footprint.arrays, [&](const ArrayUse &use) {
      return use.isWritten &&
             std::ranges::any_of(read, [&](ByteRange bytes) { return overlap(bytes, use.bytes); });
    });
  }

  /// A range that follows from the data alone holds, as long as the loop does not change that data.
  bool estimatesAreProofs() const {
    return !evaluator.hasAssumed && footprint.rows.empty() && !footprint.restsOnData;
  }

  void placePrivate(const bundle::Array &array, ArrayUse &use) {
    Range size = evaluator.math().interpret(evaluator.valueOf(array.bytes), 64, true).range;
    // The kernel finds out if that is too little.
    if (isGuess({0, size.high}))
      size.high = bundle::arenaBytes;
    std::uintptr_t begin = use.base + evaluator.constantOf(array.first);
    use.bytes = hull(use.bytes, {begin, begin + std::uintptr_t(std::max<Wide>(size.high, 0))});
    use.needsCheck = true;
  }

  /// Reading the index arrays costs time, which a clause or a type can save.
  bool wouldGainFromScans() const {
    for (Index index = 0; index < kernel.accesses.size(); ++index) {
      const bundle::Access &access = kernel.accesses[index];
      const Shape &shape = footprint.shapes[index];
      if (!shape.isReached || shape.offset.isConstant() || !isEstimate(access) ||
          kernel.arrays[access.array].storage == Storage::Private)
        continue;
      std::uintptr_t base = footprint.arrays[access.array].base;
      std::optional<ByteRange> block = heapBlockAt(base);
      if (!evaluator.bounds.statedExtent(base) &&
          !(block && contains(*block, bytesAt(base, shape.offset.range, access.size))))
        return true;
    }
    return false;
  }

  std::string wayToState(const std::string &name, bool isWritten) const {
    std::string use = (isWritten ? "inout(" : "in(") + name;
    return model.loop.origin == bundle::Origin::Kernel ? "pass it as tornado_" + use + ", n)"
                                                       : "add a clause such as " + use + "[0:n])";
  }

  ByteRange reachOf(const bundle::Access &access, const Shape &shape, std::uintptr_t base,
                    bool &isCut) const {
    ByteRange wanted = bytesAt(base, shape.offset.range, access.size);
    if (shape.isCertain)
      return wanted;
    bool isEndless = std::ranges::any_of(
        shape.box, [](Range counter) { return counter.high == anyIteration.high; });
    std::optional<ByteRange> allowed = evaluator.bounds.confine(
        base, wanted, isGuess(shape.offset.range) && (!shape.offset.isAffine() || isEndless));
    const std::string &name = kernel.arrays[access.array].name;
    // No clause can give a row's extent. String literals are the usual case, and they are short.
    constexpr std::uintptr_t shortRow = 1024;
    if (!allowed && kernel.arrays[access.array].storage == Storage::Rows)
      allowed =
          evaluator.bounds.confine(base, intersection(wanted, {base, base + shortRow}), false);
    if (!allowed)
      throw Fallback(Fallback::Kind::Surprising,
                     "the extent of '" + name + "' at line " + std::to_string(access.line) +
                         " cannot be found; " + wayToState(name, access.writes()) +
                         " [tornado-unknown-extent]");
    isCut |= *allowed != wanted;
    return *allowed;
  }

  void place(Index index) {
    const bundle::Access &access = kernel.accesses[index];
    Storage storage = kernel.arrays[access.array].storage;
    Shape &shape = footprint.shapes[index];
    ArrayUse &use = footprint.arrays[access.array];
    if (storage == Storage::Private)
      return;
    bool needsCheck = storage == Storage::Rows;
    use.isWritten |= access.writes() && (shape.isReached || needsCheck || isEstimate(access));
    if (storage != Storage::Rows && shape.isReached) {
      shape.bytes = reachOf(access, shape, use.base, needsCheck);
      use.bytes = hull(use.bytes, shape.bytes);
      shape.isProved = !needsCheck && !isEstimate(access);
    }
    if ((needsCheck || isEstimate(access)) && !access.checkable)
      throw Fallback(Fallback::Kind::Surprising,
                     "the subscript of '" + kernel.arrays[access.array].name + "' at line " +
                         std::to_string(access.line) + " wraps round [tornado-unknown-extent]");
    use.needsCheck |= needsCheck;
  }

  /// Gives each access to an array with the regions around it, while `visit` returns true.
  template <class Visitor> bool forEachAccessTo(Index array, Visitor visit) {
    for (Index index = 0; index < kernel.accesses.size(); ++index) {
      if (kernel.accesses[index].array != array)
        continue;
      std::vector<Index> path;
      for (Index at = kernel.accesses[index].region; at != 0; at = kernel.regions[at].parent)
        path.insert(path.begin(), at);
      if (!visit(index, std::span<const Index>(path)))
        return false;
    }
    return true;
  }

  /// Rows that are only read cannot make iterations meet, so they need not be told apart. Where
  /// they fill most of one object, the extremes of their table say enough.
  void findRows() {
    std::vector<Index> blocks;
    for (Index array = 0; array < kernel.arrays.size(); ++array) {
      if (kernel.arrays[array].storage != Storage::Rows || kernel.arrays[array].isLinked)
        continue;
      // A check names the row in which it finds something.
      if (!settings().checks.any() && !footprint.arrays[array].isWritten &&
          forEachAccessTo(array, [&](Index index, auto path) { return addBlock(index, path); }))
        blocks.push_back(array);
      else
        takeRowsSingly(array);
    }
    for (Index array : blocks)
      if (const ArrayUse &use = footprint.arrays[array];
          use.isOneBlock && footprint.writesWithin(use.rows.begin()->second.bytes))
        takeRowsSingly(array);
  }

  void takeRowsSingly(Index array) {
    std::erase_if(footprint.rows,
                  [&](const RowUse &row) { return kernel.accesses[row.access].array == array; });
    footprint.arrays[array].rows.clear();
    footprint.arrays[array].isOneBlock = false;
    forEachAccessTo(array, [&](Index index, std::span<const Index> path) {
      std::size_t before = footprint.rows.size();
      if (readsEachRowAlike(index) || !listRows(index, path, canBeCertain)) {
        footprint.rows.resize(before);
        addAllRows(index, path);
      }
      return true;
    });
  }

  /// Whether a look at each iteration would tell no more of its row than one at all of them does.
  /// In a kernel that cannot fail, it would show that the row is certainly there.
  bool readsEachRowAlike(Index access) const {
    const Shape &shape = footprint.shapes[access];
    const Index array = kernel.accesses[access].array;
    const bundle::Node &pointer = kernel.nodes[kernel.arrays[array].base];
    return !canBeCertain && shape.isCertainUnlessFailing && pointer.op == bundle::Op::Peek &&
           !model.nodes[pointer.operands[0]].isOpaque &&
           std::has_single_bit(countersOfRow(access)) &&
           !(model.nodes[kernel.accesses[access].offset].counters & countersOfRow(access)) &&
           !footprint.arrays[array].isWritten && !settings().checks.any();
  }

  bool addBlock(Index index, std::span<const Index> path) {
    // Going through fewer rows takes no longer than a launch with its copies.
    constexpr std::size_t fewestRows = 256;
    const bundle::Access &access = kernel.accesses[index];
    Index pointer = kernel.arrays[access.array].base;
    Range offsets = footprint.shapes[index].offset.range;
    if (kernel.nodes[pointer].op != bundle::Op::Peek || isGuess(offsets))
      return false;
    Evaluator::Scope scope(evaluator);
    bool isCertain = false;
    for (std::optional<Range> trips; Index region : path)
      if (!enter(region, isCertain, trips))
        return true;
    auto found = evaluator.scan(pointer, fewestRows);
    if (!found)
      return false;
    auto [table, pointers] = *found;
    auto first = std::uintptr_t(pointers.low);
    ByteRange bytes =
        evaluator.bounds.confine(first, bytesAt(0, pointers + offsets, access.size), true)
            .value_or(ByteRange{});
    Wide mostUsed =
        (sizeOf(table.bytes) / table.stride + 1) * (offsets.high - offsets.low + access.size);
    ArrayUse &use = footprint.arrays[access.array];
    if (isEmpty(bytes) ||
        !contains(bytes, bytesAt(0, pointers + Range{offsets.low, offsets.low}, 0)) ||
        sizeOf(bytes) > 2 * mostUsed ||
        (!use.rows.empty() && !overlap(use.rows.begin()->second.bytes, bytes)))
      return false;
    footprint.rows.push_back({first, bytes, -1, index, false});
    RowExtent &extent = use.rows.empty() ? use.rows[first] : use.rows.begin()->second;
    extent.bytes = hull(extent.bytes, bytes);
    use.isOneBlock = true;
    return true;
  }

  /// Goes through the iterations of the loops that the row's pointer depends on, one by one. False
  /// if those do not decide it.
  bool listRows(Index access, std::span<const Index> path, bool isCertain) {
    if (path.empty()) {
      Value pointer = evaluator.valueOf(kernel.arrays[kernel.accesses[access].array].base);
      if (pointer.isConstant())
        addRow(access, std::uintptr_t(pointer.range.low), isCertain, countersOfRow(access) & 1);
      return pointer.isConstant();
    }
    Evaluator::Scope scope(evaluator);
    std::optional<Range> trips;
    if (!enter(path[0], isCertain, trips))
      return true;
    unsigned level = model.regions[path[0]].depth - 1;
    if (kernel.regions[path[0]].kind >= Region::Kind::Guard ||
        !(countersOfRow(access) >> level & 1))
      return listRows(access, path.subspan(1), isCertain);
    if (!trips || footprint.rows.size() + trips->high > mostRows)
      return false;
    evaluator.allowance.require(double(footprint.rows.size() + trips->high) *
                                Allowance::secondsPerRow);
    for (Wide iteration = firstOf(path[0]), end = iteration + trips->high; iteration < end;
         ++iteration) {
      evaluator.setCounter(level, {iteration, iteration});
      if (!listRows(access, path.subspan(1), isCertain))
        return false;
    }
    return true;
  }

  /// Takes any iteration to use any row of the table.
  void addAllRows(Index access, std::span<const Index> path) {
    Evaluator::Scope scope(evaluator);
    bool isCertain = false;
    for (std::optional<Range> trips; Index region : path)
      enter(region, isCertain, trips);
    auto pointers =
        possiblePointers(kernel, evaluator, kernel.arrays[kernel.accesses[access].array].base);
    if (!pointers)
      refuseRows(access,
                 "are chosen by values that the host cannot foresee [tornado-untraced-pointer]");
    if (footprint.rows.size() + pointers->size() > mostRows)
      refuseRows(access, "are too many to gather [tornado-too-large]");
    evaluator.allowance.require(double(footprint.rows.size() + pointers->size()) *
                                Allowance::secondsPerRow);
    for (std::uintptr_t pointer : *pointers)
      addRow(access, pointer, false, false);
  }

  void addLinkedRanges() {
    if (kernel.links.empty())
      return;
    std::vector<std::vector<ByteRange>> ranges = followLinks(kernel, evaluator);
    for (Index array = 0; array < ranges.size(); ++array) {
      Index access = std::ranges::find(kernel.accesses, array, &bundle::Access::array) -
                     kernel.accesses.begin();
      for (ByteRange bytes : ranges[array]) {
        footprint.rows.push_back({bytes.begin, bytes, -1, access, false});
        footprint.arrays[array].rows[bytes.begin].bytes = bytes;
        evaluator.bounds.noteIfUnowned(bytes);
      }
    }
  }

  unsigned countersOfRow(Index access) const {
    return model.nodes[kernel.arrays[kernel.accesses[access].array].base].counters;
  }

  [[noreturn]] void refuseRows(Index access, const char *why) const {
    throw Fallback(Fallback::Kind::Surprising,
                   "the rows of '" + kernel.arrays[kernel.accesses[access].array].name + "' " +
                       why);
  }

  void addRow(Index index, std::uintptr_t base, bool isCertain, bool isOfOneIteration) {
    const bundle::Access &access = kernel.accesses[index];
    Shape shape = shapeOf(index, isCertain);
    bool isCut = false;
    ByteRange bytes = base ? reachOf(access, shape, base, isCut) : ByteRange{};
    // The pointer was read ahead of time, so even a certain access may be to what is not there.
    if (isEmpty(bytes) || !evaluator.bounds.readable.has(bytes))
      return;
    footprint.rows.push_back({base, bytes, isOfOneIteration ? std::int64_t(shape.box[0].low) : -1,
                              index, shape.isCertain && shape.offset.spacing() <= access.size});
    // Rows tend to come in the order of their addresses.
    std::map<std::uintptr_t, RowExtent> &rows = footprint.arrays[access.array].rows;
    RowExtent &extent = rows.try_emplace(rows.end(), base)->second;
    extent = {hull(extent.bytes, bytes), extent.isWritten || access.writes()};
  }

  Footprint &footprint;
  const LoopModel &model;
  const bundle::Kernel &kernel;
  Evaluator &evaluator;
  bool canBeCertain;
};

} // namespace

Footprint::Footprint(const LoopModel &model, Evaluator &evaluator, std::optional<Slice> slice)
    : model(model), slice(slice), arrays(model.kernel.arrays.size()) {
  FootprintFinder(*this, evaluator).run();
}

void Footprint::forget(Index array) {
  arrays[array].bytes = {};
  arrays[array].isWritten = arrays[array].needsCheck = false;
  for (Index index = 0; index < shapes.size(); ++index)
    if (model.kernel.accesses[index].array == array)
      shapes[index] = {};
}

bool Footprint::writesWithin(ByteRange bytes) const {
  return std::ranges::any_of(
             arrays,
             [&](const ArrayUse &use) { return use.isWritten && overlap(use.bytes, bytes); }) ||
         std::ranges::any_of(rows, [&](const RowUse &row) {
           return model.kernel.accesses[row.access].writes() && overlap(row.bytes, bytes);
         });
}

bool Footprint::rowsAreOnlyRead() const {
  std::vector<ByteRange> extents(arrays.size());
  for (const RowUse &row : rows) {
    const bundle::Access &access = model.kernel.accesses[row.access];
    if (access.writes())
      return false;
    extents[access.array] = hull(extents[access.array], row.bytes);
  }
  return rows.empty() || std::ranges::none_of(arrays, [&](const ArrayUse &use) {
           return use.isWritten && std::ranges::any_of(extents, [&](ByteRange extent) {
                    return overlap(extent, use.bytes);
                  });
         });
}

void Footprint::limit(Index array, ByteRange allowed) {
  arrays[array].bytes = {};
  arrays[array].needsCheck = true;
  for (Index index = 0; index < shapes.size(); ++index)
    if (Shape &shape = shapes[index]; model.kernel.accesses[index].array == array) {
      shape.isProved = false;
      if (!shape.isCertain)
        shape.bytes = intersection(shape.bytes, allowed);
      arrays[array].bytes = hull(arrays[array].bytes, shape.bytes);
    }
}

} // namespace tornado::runtime
