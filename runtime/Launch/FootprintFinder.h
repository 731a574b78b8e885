#ifndef TORNADO_RUNTIME_LAUNCH_FOOTPRINTFINDER_H
#define TORNADO_RUNTIME_LAUNCH_FOOTPRINTFINDER_H

#include "Footprint/Uniforms.h"
#include "Launch/FootprintSummary.h"

#include <list>

namespace tornado::runtime {

/// Finds out what one run of a loop touches, no sooner than it is asked, and once.
class FootprintFinder {
public:
  /// `kept` are the summaries of the loop's earlier runs, and `keyMemory` is overwritten.
  FootprintFinder(const LoopModel &model, const Arguments &arguments, Uniforms &uniforms,
                  std::list<FootprintSummary> &kept, std::vector<std::int64_t> &keyMemory)
      : model(model), arguments(arguments), uniforms(uniforms), kept(kept), values(keyMemory) {}

  /// All that shapes a launch. The first call evaluates whatever a launch takes from the host.
  const std::vector<std::int64_t> &key();
  PlanKey::Run run() { return {key(), arguments, uniforms}; }

  Footprint &footprint();
  Footprint takeFootprint();
  /// The one that made the latest footprint.
  Evaluator &evaluator() { return *latestEvaluator; }

  /// That of an earlier run with the same key, or with the same but for addresses, or null.
  FootprintSummary *keptSummary();
  FootprintSummary &summary();
  /// The same, but made anew if it depends on data that may have changed.
  const FootprintSummary &currentSummary();

  const LoopModel &model;
  /// Whether other threads may change what it reads. Its summaries then serve only for estimates.
  bool mayRace = false;
  Allowance allowance;

private:
  const Arguments &arguments;
  Uniforms &uniforms;
  std::list<FootprintSummary> &kept;
  std::vector<std::int64_t> &values;
  bool hasKey = false;
  std::unique_ptr<Evaluator> latestEvaluator;
  std::optional<Footprint> made;
};

} // namespace tornado::runtime

#endif
