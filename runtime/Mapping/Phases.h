// Gives each loop of a tree a mapping, where that fills a GPU better than the plain nest would.
// lib/Transforms/Phases.cpp has the idea.
#ifndef TORNADO_RUNTIME_MAPPING_PHASES_H
#define TORNADO_RUNTIME_MAPPING_PHASES_H

#include "Device/Hardware.h"
#include "Footprint/Hazards.h"
#include "Support/Rounding.h"

namespace tornado::runtime {

/// What the members of a crew do who reach a loop.
struct LoopMapping {
  enum class Kind : std::uint8_t {
    Everyone, ///< They all take each step.
    Leader,   ///< The first takes each step, and the others go past.
    OnGrid,   ///< They take the one step that their place in the grid gives them.
    Spread,   ///< Each takes every so many steps.
    Divided,  ///< They form smaller crews that do so.
  };
  Kind kind = Kind::Everyone;
  /// The logarithm of the fewest members that such a smaller crew has.
  unsigned reservedBits = 0;
  /// Whether it has a member for each step of the loop within instead, as far as there are enough.
  bool fitsInner = false;
  /// Whether they meet before it, after it, and around the stores of its own body.
  bool isFencedBefore = false, isFencedAfter = false, fencesStores = false;
  /// Whether it only repeats a spread loop in which no member has more than one step, or is that.
  bool repeatsStep = false, hasSingleStep = false;
  /// Whether all of its steps are unrolled.
  bool isUnrolled = false;
  /// The steps that a work-item takes at once, and those that come before the first such round.
  struct Rounds {
    unsigned length = 1, lead = 0;
  } rounds{};

  bool isFenced() const { return isFencedBefore || isFencedAfter || fencesStores; }
  bool sharesSteps() const { return kind >= Kind::Spread; }
  /// Whether each of its steps has a single member.
  bool isSolitary() const { return kind == Kind::Leader || kind == Kind::Spread; }
};

/// One for each loop of the tree.
using TreeMapping = std::vector<LoopMapping>;

struct ScratchHome {
  enum class Space : std::uint8_t { Private, Local, Slice };
  Space space = Space::Private;
  /// The bytes that it holds, from the array's base.
  std::int64_t low = 0, high = 0;
  /// What each crew has for the arrays before it in the work buffer, and for this one.
  std::size_t place = 0, bytes = 0;
  /// Whether the last iteration leaves its copy in the host's array.
  bool isKept = false;
  /// Whether its elements are worked out where they are read, so that it has no copies.
  bool isRecomputed = false;
};

struct StripUse {
  enum class Way : std::uint8_t { Unused, Rising, Falling };
  Way way = Way::Unused;
  /// The elements before its first aligned vector, if they are as many in each round.
  std::optional<unsigned> singles{};
  /// For a load of what the loop stores: how many steps earlier it does.
  std::optional<unsigned> stepsBack{};
};

struct Phases {
  TreeMapping loops;
  std::vector<ScratchHome> scratch;
  /// The most iterations of each loop on the grid.
  std::vector<std::uint64_t> counts;
  /// The logarithm of a crew's size.
  unsigned crewBits = 0;
  /// Whether a crew's members wait for each other, and whether they do so between launches.
  bool meets = false, isStaged = false;
  std::uint64_t launches = 1;
  bool hasNarrowCounters = true;
  /// So many neighbouring crews have their copies in the work buffer element by element.
  unsigned interleaved = 1;
  /// What each crew has in the work buffer, and how many crews there is room for.
  std::size_t sliceBytes = 0, mostCrews = SIZE_MAX;
  std::vector<StripUse> strips{};
  unsigned longestStrip = 1;

  /// Such a crew is one work-group.
  bool hasBarriers() const { return meets && !isStaged; }
  bool keepsScratch() const { return std::ranges::any_of(scratch, &ScratchHome::isKept); }
  bool takesRounds() const {
    return std::ranges::any_of(loops,
                               [](const LoopMapping &loop) { return loop.rounds.length > 1; });
  }
  std::uint64_t iterations() const { return productOf(counts); }
};

/// What a device has for one kernel.
struct Resources {
  unsigned computeUnits = 1;
  std::size_t groupSize = 1;
  std::uint64_t localBytes = 0, workBytes = 0;
  /// The work-items for which the plain nest has room, with its copies of arrays.
  std::size_t mostPlainItems = SIZE_MAX;
  Hardware hardware;

  bool fitsGroup(unsigned crewBits) const { return std::size_t(1) << crewBits <= groupSize; }
  std::size_t itemsToFill() const { return std::size_t(hardware.itemsPerUnit) * computeUnits; }
};

/// What a mapping has to offer: a clear gain over the nest of `hazards.depth` loops, or only to be
/// of one variant.
enum class Demand : std::uint8_t { Speed, Phases, Stages };

class Precedent;

/// The fastest such mapping that can be proved, if any. `precedent` may be null.
std::optional<Phases> mapLoopTree(const Footprint &footprint, Evaluator &evaluator,
                                  const Hazards &hazards, const Resources &resources, Demand demand,
                                  Precedent *precedent);

/// The options that build the kernel for these choices. `keepsAlignment` is whether each byte has
/// the place within a vector on the device that it has on the host.
std::string definitionsFor(const Phases &phases, bool keepsAlignment);

} // namespace tornado::runtime

#endif
