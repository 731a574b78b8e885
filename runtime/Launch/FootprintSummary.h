#ifndef TORNADO_RUNTIME_LAUNCH_FOOTPRINTSUMMARY_H
#define TORNADO_RUNTIME_LAUNCH_FOOTPRINTSUMMARY_H

#include "Placement/Ledger.h"
#include "Planning/PlanKey.h"
#include "Residency/Residency.h"

namespace tornado::runtime {

/// The ranges of a footprint, kept with the values that shaped it, for runs that have no plan.
struct FootprintSummary {
  FootprintSummary(std::vector<std::int64_t> values, const Footprint &footprint,
                   const Evaluator &evaluator);

  /// For a loop whose footprint keeps changing, as along the diagonals of a matrix. Its next runs
  /// will need what lies between the parts of this one, so its arrays are priced whole.
  void expectGapsToFill();
  /// False if it does not fit that run's arrays.
  bool relocateTo(const PlanKey::Run &run);

  /// Whether a run on the host would make data move.
  bool meets(const Residency &residency) const;
  /// With what the device has of them now.
  DataNeeds needsIn(const Residency &residency);

  PlanKey key;
  std::vector<DataUse> uses;
  /// The part of each that it may write. A loop may read a whole matrix, and change one row.
  std::vector<ByteRange> writes;
  /// Whether the loop is sure to keep within the ranges, and whether so is any with the same key.
  bool isComplete, isLasting;

private:
  /// The table's, when the uses were last brought up to date.
  std::uint64_t generation = 0;
  std::size_t bytesAtRisk = 0;
  bool hasPool = false;
};

} // namespace tornado::runtime

#endif
