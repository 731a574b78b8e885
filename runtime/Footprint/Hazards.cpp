#include "Footprint/Hazards.h"

#include "Footprint/Digits.h"

using tornado::bundle::Access;
using tornado::bundle::Storage;
using Kind = tornado::bundle::Access::Kind;

namespace tornado::runtime {
namespace {

class HazardFinder {
public:
  HazardFinder(Footprint &footprint, Evaluator &evaluator)
      : footprint(footprint), kernel(footprint.model.kernel), evaluator(evaluator),
        isFusion(footprint.model.loop.origin == bundle::Origin::Fused) {}

  Hazards run(unsigned wantedDepth) {
    Hazards hazards{1, std::vector<Contention>(kernel.arrays.size())};
    found = hazards.arrays;
    separateNeighbours();
    checkScalars();
    checkScratchArrays();
    // An explicit kernel orders its own accesses.
    if (!kernel.groups.size.empty())
      return {unsigned(kernel.nest.size()), found};
    if (kernel.trustedDepth == 0 && footprint.restsOnData)
      refuse("its subscripts or bounds come from data that it may change [tornado-unproved]");
    if (kernel.carried == bundle::Carried::Wavefront)
      return checkWavefront();
    if (checkRows())
      hazards.sameRows = rowsOfOneIteration;
    else
      wantedDepth = std::min(wantedDepth, kernel.trustedDepth);
    if (std::optional<std::string> problem = checkLevel(0))
      refuse(*problem);
    for (hazards.arrays = found; hazards.depth < wantedDepth && !checkLevel(hazards.depth);
         hazards.arrays = found)
      ++hazards.depth;
    // A fusion changes the order of its loops' accesses at every level.
    for (unsigned level = hazards.depth; level < kernel.fusedDepth; ++level)
      if (checkLevel(level))
        refuse("one of its loops needs what another does in a later iteration [tornado-unproved]");
    return hazards;
  }

private:
  [[noreturn]] static void refuse(const std::string &problem) {
    throw Fallback(Fallback::Kind::Surprising, problem);
  }

  const bundle::Array &arrayOf(Index access) const {
    return kernel.arrays[kernel.accesses[access].array];
  }
  std::uintptr_t baseOf(Index access) const {
    return footprint.arrays[kernel.accesses[access].array].base;
  }

  Reach reachOf(Index access) const {
    return {footprint.shapes[access], baseOf(access), kernel.accesses[access].size,
            footprint.model.regions[kernel.accesses[access].region].depth};
  }

  std::string describe(Index index) const {
    const Access &access = kernel.accesses[index];
    return "'" + arrayOf(index).name + "', " + (access.writes() ? "written" : "read") +
           " at line " + std::to_string(access.line);
  }

  std::string dependence(Index write, Index other) const {
    if (baseOf(write) != baseOf(other))
      return describe(write) + ", and " + describe(other) +
             ", are shifted views of one array [tornado-overlap]";
    return describe(write) + ", and " + describe(other) +
           ", are the same element in different iterations [tornado-dependence]";
  }

  /// Calls `visit` for each write and each access, that write included, which may share bytes.
  template <class Visitor> void forEachPair(Visitor visit) {
    for (Index write = 0; write < kernel.accesses.size(); ++write)
      for (Index other = 0; kernel.accesses[write].writes() && other < kernel.accesses.size();
           ++other) {
        const Shape &a = footprint.shapes[write], &b = footprint.shapes[other];
        bool areAliasedRows =
            aliasedRows.contains({kernel.accesses[write].array, kernel.accesses[other].array}) &&
            a.isReached && b.isReached;
        if ((other >= write || !kernel.accesses[other].writes()) &&
            (areAliasedRows || overlap(a.bytes, b.bytes)))
          visit(write, other);
      }
  }

  /// A range that was only estimated may run into the next array. It is cut off there, and checked.
  void separateNeighbours() {
    auto cut = [&](Index access, Index neighbour) {
      const Shape &shape = footprint.shapes[access];
      std::uintptr_t own = baseOf(access), next = baseOf(neighbour);
      ByteRange allowed = own < next ? ByteRange{0, next} : ByteRange{own, UINTPTR_MAX},
                kept = intersection(shape.bytes, allowed);
      bool keepsMost = (kept.end - kept.begin) * 2 >= shape.bytes.end - shape.bytes.begin;
      if (!shape.isCertain && kernel.accesses[access].checkable && kept != shape.bytes &&
          !isEmpty(kept) && (keepsMost || isGuess(shape.offset.range)))
        footprint.limit(kernel.accesses[access].array, allowed);
    };
    forEachPair([&](Index write, Index other) {
      if (baseOf(write) != baseOf(other) &&
          meet(reachOf(write), reachOf(other)) == Collision::Possible) {
        cut(write, other);
        cut(other, write);
      }
    });
  }

  void checkScalar(ByteRange bytes, bool isWritten, const std::string &what) const {
    Shape fixed{true, true, {}, Value::of(0), bytes};
    auto check = [&](Index access, bool meets) {
      if (meets && (isWritten || kernel.accesses[access].writes()))
        refuse(describe(access) + ", may be " + what + " [tornado-overlap]");
    };
    for (Index access = 0; access < kernel.accesses.size(); ++access)
      check(access,
            overlap(footprint.shapes[access].bytes, bytes) &&
                meet(reachOf(access), {fixed, bytes.begin, unsigned(bytes.end - bytes.begin), 0}) !=
                    Collision::Never);
    for (const RowUse &row : footprint.rows)
      check(row.access, overlap(row.bytes, bytes));
  }

  /// The kernel has its own copies of what the host loaded for it, and of its results.
  void checkScalars() {
    for (const bundle::Parameter &parameter : kernel.parameters)
      if (parameter.kind == bundle::Parameter::Kind::Node)
        evaluator.constantOf(parameter.index);
    std::vector<ByteRange> results;
    for (const bundle::Result &result : kernel.results) {
      if (result.value != bundle::none)
        evaluator.constantOf(result.value);
      std::uintptr_t address = evaluator.constantOf(result.address);
      results.push_back({address, address + result.size});
    }
    for (Index index = 0; index < results.size(); ++index) {
      const bundle::Result &result = kernel.results[index];
      // A null pointer that the loop tests has the address of any other.
      if (!evaluator.bounds.isInVariable(results[index]) && !isReadable(results[index]))
        continue;
      checkScalar(results[index], true, "the same as '" + result.name + "'");
      if (std::ranges::count_if(
              results, [&](ByteRange other) { return overlap(other, results[index]); }) > 1 ||
          std::ranges::any_of(evaluator.hostLoads, [&](const HostLoad &load) {
            return load.addressNode != result.address && overlap(load.bytes, results[index]);
          }))
        refuse("'" + result.name +
               "', which it writes, is also reached through another pointer [tornado-overlap]");
    }
    for (const HostLoad &load : evaluator.hostLoads)
      checkScalar(load.bytes, false, "a value that all iterations read");
  }

  /// An iteration works on its own copy of a scratch array, which no other pointer leads to.
  void checkScratchArrays() {
    forEachPair([&](Index write, Index other) {
      if (kernel.accesses[write].array != kernel.accesses[other].array &&
          (arrayOf(write).storage == Storage::Scratch ||
           arrayOf(other).storage == Storage::Scratch) &&
          meet(reachOf(write), reachOf(other)) != Collision::Never)
        refuse(describe(write) + ", and " + describe(other) +
               ", are views of one scratch array [tornado-overlap]");
    });
  }

  /// Those of the rows, and one for each access to a plain array.
  std::vector<RowUse> usesByAddress() const {
    std::vector<RowUse> uses = footprint.rows;
    for (Index access = 0; access < kernel.accesses.size(); ++access)
      if (!isEmpty(footprint.shapes[access].bytes))
        uses.push_back({baseOf(access), footprint.shapes[access].bytes, -1, access, false});
    std::ranges::sort(uses, {}, [](const RowUse &use) { return use.bytes.begin; });
    return uses;
  }

  /// Compares the rows with each other and with the plain arrays. False if an inner loop's
  /// subscripts would not be enough to tell that its iterations are independent.
  bool checkRows() {
    if (footprint.rowsAreOnlyRead())
      return true;
    std::vector<RowUse> uses = usesByAddress();
    bool isSimple = true;
    // Of the uses that start earlier, the one of each access that ends last stands for them all.
    std::map<Index, const RowUse *> open;
    for (const RowUse &use : uses) {
      for (auto [access, earlier] : open)
        if (earlier->bytes.end > use.bytes.begin)
          isSimple &= compareRows(*earlier, use);
      if (arrayOf(use.access).storage == Storage::Rows)
        isSimple &= compareRows(use, use);
      if (const RowUse *&last = open[use.access]; !last || last->bytes.end < use.bytes.end)
        last = &use;
    }
    return isSimple;
  }

  bool compareRows(const RowUse &a, const RowUse &b) {
    const Access &first = kernel.accesses[a.access], &second = kernel.accesses[b.access];
    if (!first.writes() ||
        (arrayOf(a.access).storage != Storage::Rows && arrayOf(b.access).storage != Storage::Rows))
      return first.writes() || !second.writes() || compareRows(b, a);
    unsigned counters = footprint.model.nodes[arrayOf(a.access).base].counters |
                        footprint.model.nodes[arrayOf(b.access).base].counters;
    if (a.iteration == b.iteration && a.iteration >= 0) {
      rowsOfOneIteration.insert({{first.array, second.array}, {second.array, first.array}});
      return a.pointer == b.pointer && counters == 1;
    }
    Collision meeting = a.isDense && b.isDense && a.iteration >= 0 && b.iteration >= 0
                            ? Collision::Certain
                            : Collision::Possible;
    if (std::optional<std::string> problem = resolve(a.access, b.access, meeting))
      refuse(*problem);
    return false;
  }

  /// Tiles run from the top left to the bottom right, and so do the points within each.
  Hazards checkWavefront() {
    forEachPair([&](Index write, Index other) {
      if (meetAgainstColumns(reachOf(write), reachOf(other)) != Collision::Never ||
          meetAgainstColumns(reachOf(other), reachOf(write)) != Collision::Never ||
          (reachOf(other).depth < 2 && meet(reachOf(write), reachOf(other)) != Collision::Never))
        refuse(dependence(write, other));
    });
    if (!footprint.rowsAreOnlyRead())
      checkRowsOfWavefront();
    if (std::ranges::any_of(kernel.nest, [&](Index region) {
          return !footprint.trips[region] || !footprint.trips[region]->isSingle() ||
                 footprint.trips[region]->high == 0;
        }))
      refuse("its rows are empty or differ in length [tornado-unproved]");
    return {2, found};
  }

  /// Only subscripts behind one pointer can be compared, so other rows have to keep apart.
  void checkRowsOfWavefront() {
    // A row has a few uses for each neighbour, unless all iterations share it.
    constexpr std::size_t mostUsesOfRow = 256;
    std::vector<RowUse> uses = usesByAddress();
    std::set<std::pair<Index, Index>> ordered;
    for (auto use = uses.begin(); use != uses.end(); ++use)
      for (auto next = use + 1; next != uses.end() && next->bytes.begin < use->bytes.end; ++next) {
        if (!kernel.accesses[use->access].writes() && !kernel.accesses[next->access].writes() &&
            std::size_t(next - use) < mostUsesOfRow)
          continue;
        if (arrayOf(use->access).storage != Storage::Rows &&
            arrayOf(next->access).storage != Storage::Rows)
          continue;
        if (use->pointer != next->pointer || use->iteration < 0 || next->iteration < 0 ||
            std::size_t(next - use) >= mostUsesOfRow || reachOf(use->access).depth < 2 ||
            reachOf(next->access).depth < 2)
          refuse("the rows of '" + arrayOf(use->access).name + "' overlap [tornado-unproved]");
        if (use->iteration != next->iteration)
          ordered.insert(use->iteration < next->iteration ? std::pair(use->access, next->access)
                                                          : std::pair(next->access, use->access));
      }
    for (auto [earlier, later] : ordered)
      if (meetAgainstColumns(reachOf(earlier), reachOf(later)) != Collision::Never)
        refuse(dependence(earlier, later));
  }

  /// Stores of one value may come in any order, if any two that meet cover the same bytes.
  bool storeAlike(Index write, Index other) const {
    const Access &first = kernel.accesses[write], &second = kernel.accesses[other];
    if (first.kind != Kind::WriteAlike || first.array != second.array || first.size != second.size)
      return false;
    const Value &a = footprint.shapes[write].offset, &b = footprint.shapes[other].offset;
    bool areAligned = arrayOf(write).granule == first.size;
    if (arrayOf(write).storage == Storage::Rows)
      return areAligned;
    // Addresses that are known count for more than the alignment that a cast has claimed.
    return gcd(gcd(a.spacing(), b.spacing()), magnitude(a.rest.low - b.rest.low)) % first.size ==
               0 ||
           (areAligned && !(a.isAffine() && b.isAffine()));
  }

  /// Notes what makes it safe for two iterations to meet in these accesses, or says why it is not.
  std::optional<std::string> resolve(Index write, Index other, Collision meeting) {
    const Access &first = kernel.accesses[write], &second = kernel.accesses[other];
    if (storeAlike(write, other))
      return std::nullopt;
    if (arrayOf(write).storage == Storage::Scratch || arrayOf(other).storage == Storage::Scratch)
      return dependence(write, other);
    bool areAtomic = first.kind >= Kind::Accumulate && second.kind >= Kind::Accumulate &&
                     (first.kind == Kind::Atomic || second.kind == Kind::Atomic ||
                      first.accumulation == second.accumulation);
    if (kernel.trustedDepth == 0 &&
        (!areAtomic || isFusion || first.size != second.size ||
         (first.kind == Kind::Atomic && footprint.model.loop.origin == bundle::Origin::Found)))
      return meeting == Collision::Certain
                 ? dependence(write, other)
                 : describe(write) + ", and " + describe(other) +
                       ", may be the same element in different iterations [tornado-unproved]";
    // A scan's pragma does not say that the elements which its running values choose are distinct.
    if (kernel.carried == bundle::Carried::Scan && !areAtomic) {
      if (first.array != second.array || first.reads() || second.reads() ||
          meeting == Collision::Certain || !arrayOf(write).mayBeContended)
        return dependence(write, other);
      found[first.array].isClaimed = true;
      return std::nullopt;
    }
    bool areRows =
        arrayOf(write).storage == Storage::Rows || arrayOf(other).storage == Storage::Rows;
    if (!areAtomic &&
        (meeting == Collision::Certain || (baseOf(write) != baseOf(other) && !areRows)))
      return dependence(write, other);

    // Otherwise the pragma is the only word that they do not meet. An update that is not known for
    // an accumulation may be one all the same, so its writes are checked.
    bool isUpdate =
        first.kind != Kind::Atomic && second.kind != Kind::Atomic &&
        (first.kind == Kind::Accumulate || second.reads() || arrayOf(write).comparesWrites);
    for (const Access *access : {&first, &second}) {
      if (!access->writes() || !(areAtomic || isUpdate))
        continue;
      if (!kernel.arrays[access->array].mayBeContended) {
        if (areAtomic || second.writes())
          return dependence(write, other);
        continue;
      }
      (areAtomic ? found[access->array].isAtomic : found[access->array].isClaimed) = true;
    }
    return std::nullopt;
  }

  bool areApartByDigits(Index write, Index other) {
    if (arrayOf(write).storage == Storage::Rows || arrayOf(other).storage == Storage::Rows)
      return false;
    if (!digits)
      digits.emplace(footprint, evaluator);
    return digits->separate(write, other);
  }

  std::optional<std::string> checkLevel(unsigned level) {
    // `resolve` knows what the outermost loop needs.
    bool needsProof = level > 0 && level >= kernel.trustedDepth;
    for (Index index = 0; needsProof && index < kernel.arrays.size(); ++index)
      if (kernel.arrays[index].storage == Storage::Scratch ||
          (kernel.arrays[index].storage == Storage::Private && footprint.arrays[index].base))
        return "";
    if (level == 1)
      aliasedRows = rowsOfOneIteration;

    std::optional<std::string> problem;
    forEachPair([&](Index write, Index other) {
      const Access &first = kernel.accesses[write];
      if (problem || storeAlike(write, other) ||
          (first.array == kernel.accesses[other].array &&
           arrayOf(write).storage == Storage::Scratch))
        return;
      Collision meeting = meetAcross(reachOf(write), reachOf(other), level);
      if (meeting == Collision::Possible && level == 0 && areApartByDigits(write, other))
        return;
      if (meeting != Collision::Never)
        problem = needsProof || (level > 0 && !arrayOf(write).mayBeContended)
                      ? ""
                      : resolve(write, other, meeting);
    });
    return problem;
  }

  Footprint &footprint;
  const bundle::Kernel &kernel;
  Evaluator &evaluator;
  bool isFusion;
  std::vector<Contention> found;
  std::optional<Digits> digits;
  /// Pairs of arrays of rows that lead to the same row in one iteration of the marked loop.
  ArrayPairs rowsOfOneIteration, aliasedRows;
};

} // namespace

Hazards findHazards(Footprint &footprint, Evaluator &evaluator, unsigned wantedDepth) {
  return HazardFinder(footprint, evaluator).run(wantedDepth);
}

} // namespace tornado::runtime
