// How much work a run of a loop is, without a look at its arrays.
#ifndef TORNADO_RUNTIME_PLACEMENT_SIZER_H
#define TORNADO_RUNTIME_PLACEMENT_SIZER_H

#include "Footprint/Uniforms.h"

namespace tornado::runtime {

struct Size {
  /// So few that no estimate is wrong by enough, even for a loop that misses every cache.
  static constexpr double plainlyTinyCycles = 4000;

  /// Of the host. A guess, unless the sizer is exact.
  double cycles = 0;
  /// The same for all runs whose counts have the same binary magnitudes.
  std::uint64_t category = 0;
};

struct Workload {
  /// The host's cycles, and the iterations that could run side by side.
  double cycles = 0, items = 1;
  /// The factor in those that is due to looking ahead in inner loops.
  double crew = 1;
  /// If they count on inner loops whose bounds come from data, which a launch seldom proves: those
  /// without such loops.
  std::optional<double> surerItems{};
};

class Sizer {
public:
  explicit Sizer(const LoopModel &model);

  /// Takes nanoseconds.
  Size measure(Uniforms &uniforms) const { return measureBeyond(uniforms, 0); }
  /// Takes microseconds, and follows counts that depend on outer counters. Throws Fallback.
  Workload estimate(const Arguments &arguments) const;
  /// Whether each inner loop has one count throughout a run.
  bool isExact() const { return hasOnlyUniformCounts; }
  /// By how much all loads that `mayVary` can differ from those of this run, with the work staying
  /// within `mostCycles`.
  std::uint64_t leeway(Uniforms &uniforms, double mostCycles) const;
  /// Whether the counts follow the load in a straight line, and nothing else depends on it.
  bool mayVary(Index load) const { return isExact() && !isPinned[load]; }

  const LoopModel &model;

private:
  struct Term {
    enum class Kind : std::uint8_t { Count, Condition, FollowsCounters, FollowsData };
    Kind kind;
    Index node;
    /// The number of terms around it.
    unsigned depth;
    unsigned cycles;
    /// The most that a count changes if each load that may vary changes by one.
    double slope = 0;
  };

  void addTerms(Index region, unsigned depth);
  void addHints(Index node, std::vector<bool> &isSeen);
  void pin(Index node);
  /// Pins what it cannot follow.
  double slopeOf(Index node);
  /// With each count as high as its slope lets it get in so many steps.
  Size measureBeyond(Uniforms &uniforms, double steps) const;
  /// `middles` has a typical value for each counter around the region.
  void visit(Index region, double runs, std::vector<Wide> &middles, Evaluator &evaluator,
             Workload &workload) const;

  /// Outer ones first.
  std::vector<Term> terms;
  /// The uniform values in the counts that are not uniform.
  std::vector<Index> hints;
  /// For each node.
  std::vector<bool> isPinned;
  bool hasOnlyUniformCounts = true;
};

} // namespace tornado::runtime

#endif
