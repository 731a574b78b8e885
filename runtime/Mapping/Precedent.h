// Each mapping is a kernel to build, and a search for one takes longer than a short launch. So a
// loop whose sizes change keeps the mapping that it has, until another would repay that.
#ifndef TORNADO_RUNTIME_MAPPING_PRECEDENT_H
#define TORNADO_RUNTIME_MAPPING_PRECEDENT_H

#include "Mapping/Candidates.h"

#include <utility>

namespace tornado::runtime {

class Precedent {
public:
  /// So many of a loop's plans are kept, and each may run any number of times. A loop that makes
  /// more is likely to run each once.
  explicit Precedent(std::uint64_t lastingPlans) : lastingPlans(lastingPlans) {}

  /// Counts a plan with so much work, and tells whether it should look for a better mapping.
  bool isDueForReview(double work) {
    ++plans;
    bool isDue =
        plans <= lastingPlans || plans - reviewedPlan >= plansPerReview || work > 2 * reviewedWork;
    if (isDue) {
      plansReviewed = plans - std::exchange(reviewedPlan, plans);
      reviewedWork = work;
    }
    return isDue;
  }

  /// For a review that has found a mapping which saves so many of a GPU's cycles in each run.
  bool yieldsTo(double saving) {
    missed += saving * double(plansReviewed);
    bool yields = missed >= cyclesOfBuild ||
                  saving >= (plans <= lastingPlans ? 1 : laterLaunchesSaved) * Costs::stage;
    missed = yields ? 0 : missed;
    return yields;
  }

  /// Whether the loop has had a plan, and that plan's candidate unless it ran the plain nest.
  bool exists = false;
  std::optional<Candidate> candidate;

private:
  static constexpr std::uint64_t plansPerReview = 16;
  /// A few tenths of a second.
  static constexpr double cyclesOfBuild = 5e8;
  /// A run that saves as much as so many launches repays a build within a few thousand runs.
  static constexpr double laterLaunchesSaved = 16;

  std::uint64_t lastingPlans, plans = 0, reviewedPlan = 0, plansReviewed = 0;
  double reviewedWork = 0, missed = 0;
};

} // namespace tornado::runtime

#endif
