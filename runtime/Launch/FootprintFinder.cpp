#include "Launch/FootprintFinder.h"

#include "Execution/KeptExecution.h"

#include <utility>

namespace tornado::runtime {

const std::vector<std::int64_t> &FootprintFinder::key() {
  if (std::exchange(hasKey, true))
    return values;
  values.clear();
  for (const FieldRun &run : model.launchValues.runs)
    uniforms.loadAll(run);
  for (Index node : model.shapingNodes)
    values.push_back(uniforms.valueOf(node));
  for (Index node : model.launchValues.singles)
    uniforms.valueOf(node);
  for (const Uniforms::Load &load : uniforms.loads)
    values.push_back(std::int64_t(load.bytes.begin));
  for (const tornado_object &object : arguments.objects)
    values.insert(values.end(),
                  {reinterpret_cast<std::intptr_t>(object.address), std::int64_t(object.size)});
  for (const StatedExtent &extent : arguments.extents)
    values.insert(values.end(),
                  {std::int64_t(extent.bytes.begin), std::int64_t(extent.bytes.end), extent.use});
  return values;
}

Footprint &FootprintFinder::footprint() {
  if (!made) {
    latestEvaluator = std::make_unique<Evaluator>(model, arguments);
    latestEvaluator->allowance = allowance;
    made.emplace(model, *latestEvaluator);
  }
  return *made;
}

Footprint FootprintFinder::takeFootprint() {
  Footprint taken = std::move(footprint());
  made.reset();
  return taken;
}

FootprintSummary *FootprintFinder::keptSummary() {
  auto found =
      std::ranges::find_if(kept, [&](const FootprintSummary &each) { return each.key == key(); });
  if (found == kept.end())
    found =
        std::ranges::find_if(kept, [&](FootprintSummary &each) { return each.relocateTo(run()); });
  if (found == kept.end() || uniforms.hasFailed)
    return nullptr;
  kept.splice(kept.begin(), kept, found);
  return &*found;
}

FootprintSummary &FootprintFinder::summary() {
  if (FootprintSummary *known = keptSummary())
    return *known;
  const Footprint &touched = footprint();
  kept.emplace_front(key(), touched, evaluator()).isLasting &= !mayRace;
  if (kept.size() > mostKeptExecutions)
    kept.pop_back();
  return kept.front();
}

const FootprintSummary &FootprintFinder::currentSummary() {
  FootprintSummary &known = summary();
  if (!known.isLasting) {
    const Footprint &touched = footprint();
    known = {key(), touched, evaluator()};
  }
  return known;
}

} // namespace tornado::runtime
