#include "Launch/Surveyor.h"

#include <utility>

namespace tornado::runtime {

const std::vector<std::int64_t> &Surveyor::key() {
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

Footprint &Surveyor::footprint() {
  if (!made) {
    latestEvaluator = std::make_unique<Evaluator>(model, arguments);
    made.emplace(model, *latestEvaluator);
  }
  return *made;
}

Footprint Surveyor::takeFootprint() {
  Footprint taken = std::move(footprint());
  made.reset();
  return taken;
}

Survey *Surveyor::keptSurvey() {
  auto found = std::ranges::find_if(kept, [&](const Survey &each) { return each.key == key(); });
  if (found == kept.end())
    found = std::ranges::find_if(kept, [&](Survey &each) { return each.relocateTo(run()); });
  if (found == kept.end() || uniforms.hasFailed)
    return nullptr;
  kept.splice(kept.begin(), kept, found);
  return &*found;
}

Survey &Surveyor::survey() {
  constexpr std::size_t mostKept = 8;
  if (Survey *known = keptSurvey())
    return *known;
  const Footprint &touched = footprint();
  kept.emplace_front(key(), touched, evaluator()).isLasting &= !mayRace;
  if (kept.size() > mostKept)
    kept.pop_back();
  return kept.front();
}

const Survey &Surveyor::currentSurvey() {
  Survey &known = survey();
  if (!known.isLasting) {
    const Footprint &touched = footprint();
    known = {key(), touched, evaluator()};
  }
  return known;
}

} // namespace tornado::runtime
