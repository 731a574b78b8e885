#ifndef TORNADO_RUNTIME_PLANNING_PLAN_H
#define TORNADO_RUNTIME_PLANNING_PLAN_H

#include "Footprint/Hazards.h"
#include "Planning/Demands.h"
#include "Planning/Geometry.h"

namespace tornado::runtime {

/// How a loop with one footprint runs on one device. Making it does not touch the device.
struct Plan {
  /// An array's extent from its base, and the size of a work-item's copy of it.
  struct Array {
    std::int64_t low = 0, high = 0, sideSize = 0;
    bool hasPartialSums = false;
  };

  /// Throws Fallback.
  Plan(Footprint found, Evaluator &evaluator, const Target &target);
  /// For a tracer, which assumes nothing of how iterations meet, and has no variants.
  Plan(Footprint found, unsigned depth, const Target &target);

  /// Whether the program has chosen the grid.
  bool isExplicit() const { return !kernel.groups.size.empty(); }
  /// Whether the last group combines the partial results, which saves the launch of `finish`.
  bool finishesItself() const;
  /// That for which its kernels are built.
  std::size_t largestGroup() const;
  /// For a kernel that turns out to allow only smaller groups. Throws Fallback.
  void limitGroup(std::size_t most);
  /// The place among the kernel's variants of the one that runs. Throws Fallback.
  Index variant() const;
  /// `fixedValues` assigns constants to some of the parameters.
  std::string buildOptions(const std::string &fixedValues = "") const;

  bool hasCopies(Index array) const;
  /// The bytes that each work-item needs for its copy of an array.
  std::size_t copySize(Index array) const;

  Footprint footprint;
  const bundle::Kernel &kernel;
  Target target;
  Hazards hazards;
  Geometry geometry;
  std::vector<Array> arrays;
  /// Whether one work-item may run the loop again, for the huge terms of shared sums.
  bool replaysHugeTerms = false;
  /// Whether the kernel may give up, so that what it wrote has to be taken back.
  bool mayBeUndone;
  /// The words after the kernel's results, by which it can ask for a second pass.
  std::size_t verdictCount = std::ranges::count(kernel.parameters, bundle::Parameter::Kind::Verdict,
                                                &bundle::Parameter::kind);
  Demands demands;

private:
  void planCopies();
  void choosePhases(Evaluator &evaluator);
  bool mayGiveUp() const;

  /// The work-items that there is memory for.
  std::size_t mostItems = SIZE_MAX;
};

/// Whether the device uses the host's memory itself.
bool worksInPlace(const DeviceInfo &device);

} // namespace tornado::runtime

#endif
