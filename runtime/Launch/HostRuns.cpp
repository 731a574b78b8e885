#include "Launch/HostRuns.h"

#include "Support/Shield.h"

namespace tornado::runtime {

HostRuns::Awaited &HostRuns::await(const LoadedLoop &loop) {
  return !empty() && awaited.back().loop == &loop ? awaited.back() : awaited.emplace_back(&loop);
}

void HostRuns::abandon(const LoadedLoop &loop) {
  std::erase_if(
      awaited, [&](const Awaited &run) { return run.loop->isAt(loop.unit, loop.model.loop.site); });
}

void HostRuns::finish(const tornado_unit &unit, unsigned site) {
  auto found =
      std::ranges::find_if(awaited, [&](const Awaited &run) { return run.loop->isAt(unit, site); });
  if (found == awaited.end())
    return;
  if (found->timed)
    shielded([&] { found->timed->finish(); });
  if (found->profiled.account.loop)
    shielded(
        [&] { recordHostTime(found->profiled.account, secondsNow() - found->profiled.start); });
  if (found->background)
    found->background->wait();
  awaited.erase(found, awaited.end());
}

bool HostRuns::holdsBack(const LoadedLoop &part) const {
  return std::ranges::any_of(awaited, [&](const Awaited &outer) {
    return outer.holdsParts && &outer.loop->unit == &part.unit &&
           std::ranges::count(outer.loop->model.loop.parts, part.model.loop.site);
  });
}

} // namespace tornado::runtime
