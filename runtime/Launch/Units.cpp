#include "Launch/Units.h"

#include "Support/Messages.h"
#include "Support/Settings.h"
#include "Support/Shield.h"
#include "tornado/Bundle/Format.h"

#include <deque>

namespace tornado::runtime {
namespace {

constinit std::atomic<std::size_t> loopsLoaded = 0;

struct LoadedUnit {
  explicit LoadedUnit(tornado_unit &unit) {
    try {
      bundle = bundle::read({unit.bundle, unit.bundle_size});
    } catch (const bundle::FormatError &error) {
      damage = std::string("a bundle of kernels cannot be used, because ") + error.what();
    }
    for (const bundle::Loop &loop : bundle.loops) {
      sites.resize(std::max<std::size_t>(sites.size(), loop.site + 1));
      sites[loop.site].push_back(&loops.emplace_back(loop, unit));
    }
    for (const bundle::GuardedFunction &function : bundle.functions) {
      functions.resize(std::max<std::size_t>(functions.size(), function.number + 1));
      functions[function.number].push_back(&function);
    }
  }

  bundle::Bundle bundle;
  std::string damage;
  std::deque<LoadedLoop> loops;
  std::vector<std::vector<LoadedLoop *>> sites;
  std::vector<std::vector<const bundle::GuardedFunction *>> functions;
};

LoadedUnit &load(tornado_unit &unit) {
  std::atomic_ref<void *> state(unit.state);
  void *known = state.load(std::memory_order_acquire);
  if (!known)
    shielded([&] {
      auto made = std::make_unique<LoadedUnit>(unit);
      if (!made->damage.empty())
        settings().requireDevice ? fatal(made->damage)
                                 : warn(made->damage + "; its loops run on the host");
      if (state.compare_exchange_strong(known, made.get()))
        known = made.release();
    });
  return *static_cast<LoadedUnit *>(known);
}

} // namespace

LoadedLoop::LoadedLoop(const bundle::Loop &loop, tornado_unit &unit)
    : model(loop), unit(unit), number(loopsLoaded++), reals(RealsUse::of(loop.kernel)),
      placement(model) {}

LoadedLoop *findLoop(tornado_unit &unit, unsigned site, std::uint64_t instance) {
  const auto &sites = load(unit).sites;
  if (site < sites.size())
    for (LoadedLoop *loop : sites[site])
      if (loop->model.loop.instance == instance ||
          loop->model.loop.instance == bundle::otherInstances)
        return loop;
  return nullptr;
}

const bundle::GuardedFunction *findFunction(tornado_unit &unit, unsigned number,
                                            std::uint64_t instance) {
  const auto &functions = load(unit).functions;
  if (number < functions.size())
    for (const bundle::GuardedFunction *function : functions[number])
      if (function->instance == instance)
        return function;
  return nullptr;
}

} // namespace tornado::runtime
