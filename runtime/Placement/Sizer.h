// How much work a run of a loop is, without a look at its arrays.
#ifndef TORNADO_RUNTIME_PLACEMENT_SIZER_H
#define TORNADO_RUNTIME_PLACEMENT_SIZER_H

#include "Footprint/Uniforms.h"

namespace tornado::runtime {

struct Size {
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
  Size measure(Uniforms &uniforms) const;
  /// Takes microseconds, and follows counts that depend on outer counters. Throws Fallback.
  Workload estimate(const Arguments &arguments) const;
  /// Whether each inner loop has one count throughout a run.
  bool isExact() const { return hasOnlyUniformCounts; }

private:
  struct Term {
    enum class Kind : std::uint8_t { Count, Condition, FollowsCounters, FollowsData };
    Kind kind;
    Index node;
    /// The number of terms around it.
    unsigned depth;
    unsigned cycles;
  };

  void addTerms(Index region, unsigned depth);
  void addHints(Index node, std::vector<bool> &isSeen);
  /// `middles` has a typical value for each counter around the region.
  void visit(Index region, double runs, std::vector<Wide> &middles, Evaluator &evaluator,
             Workload &workload) const;

  const LoopModel &model;
  /// Outer ones first.
  std::vector<Term> terms;
  /// The uniform values in the counts that are not uniform.
  std::vector<Index> hints;
  bool hasOnlyUniformCounts = true;
};

} // namespace tornado::runtime

#endif
