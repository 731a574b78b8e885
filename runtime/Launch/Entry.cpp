// The runtime's entry point: finds the loop, and decides whether the host has to run it.
#include "tornado/runtime.h"

#include "Device/DeviceList.h"
#include "Launch/Execution.h"
#include "Launch/Placement.h"
#include "Support/Messages.h"
#include "Support/Settings.h"
#include "tornado/Bundle/Format.h"

#include <cerrno>
#include <deque>

namespace tornado::runtime {
namespace {

struct LoadedLoop {
  explicit LoadedLoop(const bundle::Loop &loop) : model(loop) {}

  LoopModel model;
  Placement placement;
  std::atomic<LoopProfile *> profile = nullptr;
  std::atomic<bool> hasWarned = false;
};

struct LoadedUnit {
  explicit LoadedUnit(std::string_view text) {
    try {
      bundle = bundle::read(text);
    } catch (const bundle::FormatError &error) {
      damage = std::string("a bundle of kernels cannot be used, because ") + error.what();
    }
    for (const bundle::Loop &loop : bundle.loops) {
      sites.resize(std::max<std::size_t>(sites.size(), loop.site + 1));
      sites[loop.site].push_back(&loops.emplace_back(loop));
    }
  }

  bundle::Bundle bundle;
  std::string damage;
  std::deque<LoadedLoop> loops;
  std::vector<std::vector<LoadedLoop *>> sites;
};

LoadedLoop *findLoop(tornado_unit &unit, unsigned site, std::uint64_t instance) {
  std::atomic_ref<void *> state(unit.state);
  void *known = state.load(std::memory_order_acquire);
  if (!known) {
    auto made = std::make_unique<LoadedUnit>(std::string_view(unit.bundle, unit.bundle_size));
    if (!made->damage.empty())
      settings().requireDevice ? fatal(made->damage)
                               : warn(made->damage + "; its loops run on the host");
    if (state.compare_exchange_strong(known, made.get()))
      known = made.release();
  }
  auto &sites = static_cast<LoadedUnit *>(known)->sites;
  if (site >= sites.size())
    return nullptr;
  for (LoadedLoop *loop : sites[site])
    if (loop->model.loop.instance == instance ||
        loop->model.loop.instance == bundle::otherInstances)
      return loop;
  return nullptr;
}

void record(LoadedLoop &loaded, const RunRecord &run) {
  if (settings().profile.empty())
    return;
  const bundle::Loop &loop = loaded.model.loop;
  if (!loaded.profile)
    loaded.profile = &profileLoop(loop.name, loop.instantiation, loop.file, loop.line);
  loaded.profile.load()->record(run);
}

/// For a run that the settings or an `if` clause put on the host.
int chooseHost(LoadedLoop &loaded, const char *reason) {
  record(loaded, {.device = "host", .reason = reason});
  if (settings().logFallback)
    logLine(describe(loaded.model.loop) + " runs on the host: " + reason);
  return 0;
}

int fallBack(LoadedLoop &loaded, const Fallback &fallback) {
  auto message = [&](const char *what) {
    return describe(loaded.model.loop) + what + fallback.what();
  };
  // The host is about to fail in the program's own words.
  if (settings().requireDevice && fallback.kind != Fallback::Kind::Failure)
    fatal(message(" cannot run on a device, and TORNADO_REQUIRE_DEVICE is set: "));
  if (fallback.kind == Fallback::Kind::Surprising && !loaded.hasWarned.exchange(true) &&
      !settings().logFallback)
    warn(message(" runs on the host: "));
  return chooseHost(loaded, fallback.what());
}

void checkObjects(const bundle::Loop &loop, const Arguments &arguments, Evaluator &evaluator) {
  bool agree = arguments.objects.size() >= loop.objectSizes.size();
  for (std::size_t index = 0; index < arguments.objects.size(); ++index) {
    auto [address, size] = arguments.objects[index];
    auto begin = reinterpret_cast<std::uintptr_t>(address);
    if (index >= loop.objectSizes.size())
      evaluator.bounds.addContainer({begin, begin + size});
    else
      agree &= !loop.objectSizes[index] || loop.objectSizes[index] == size;
  }
  if (!agree)
    throw Fallback(Fallback::Kind::Surprising, "a variable has another size for the host compiler "
                                               "than for Clang [tornado-compilers-differ]");
}

int launch(LoadedLoop &loaded, const Arguments &arguments, bool isWanted) {
  const bundle::Loop &loop = loaded.model.loop;
  constexpr const char *unwanted = "its 'if' clause is false",
                       *tooSmall = "the host is estimated to be faster";
  if (!loop.refusal.empty())
    return isWanted ? fallBack(loaded,
                               {loop.instance == bundle::otherInstances ? Fallback::Kind::Surprising
                                                                        : Fallback::Kind::Expected,
                                loop.refusal})
                    : chooseHost(loaded, unwanted);

  Evaluator evaluator(loaded.model, arguments);
  checkObjects(loop, arguments, evaluator);
  std::optional<Range> trips = evaluator.tripsOf(loop.kernel.regions[1].node);
  if (trips && trips->high == 0)
    return 0;
  if (!isWanted)
    return chooseHost(loaded, unwanted);
  if (settings().device == "host")
    return settings().requireDevice
               ? fallBack(loaded, {Fallback::Kind::Expected, "TORNADO_DEVICE is 'host'"})
               : chooseHost(loaded, "TORNADO_DEVICE is 'host'");
  if (!trips)
    throw Fallback(Fallback::Kind::Surprising,
                   "its counter would wrap round before it ends [tornado-trip-count]");
  bool hasInnerLoops =
      std::ranges::any_of(loaded.model.regions, [](auto &region) { return region.depth > 1; });
  if (placementIsAutomatic() && !hasInnerLoops &&
      isTrivial(double(trips->high) * loop.kernel.costs[1]))
    return chooseHost(loaded, tooSmall);

  Footprint footprint(loaded.model, evaluator);
  if (placementIsAutomatic() && !loaded.placement.prefersDevice(footprint))
    return chooseHost(loaded, tooSmall);
  const DeviceChoice &choice = chosenDevice();
  if (!choice.device)
    throw Fallback(settings().device == "auto" ? Fallback::Kind::Expected
                                               : Fallback::Kind::Surprising,
                   choice.whyNone + " [tornado-device]");
  RunRecord run;
  execute(footprint, evaluator, *choice.device, run);
  record(loaded, run);
  return 1;
}

/// The program's `errno` is not the runtime's to change.
class KeptErrno {
public:
  ~KeptErrno() { errno = saved; }

private:
  int saved = errno;
};

__attribute__((constructor)) void start() { startProfile(); }

} // namespace
} // namespace tornado::runtime

int tornado_launch(tornado_unit *unit, unsigned site, unsigned long instance,
                   const tornado_object *objects, unsigned object_count, int wanted) {
  using namespace tornado::runtime;
  KeptErrno kept;
  LoadedLoop *loop = findLoop(*unit, site, instance);
  if (!loop)
    return 0;
  try {
    return launch(*loop, {{objects, object_count}, unit->find_global}, wanted != 0);
  } catch (const Fallback &fallback) {
    return fallBack(*loop, fallback);
  } catch (const std::exception &error) {
    return fallBack(*loop,
                    {Fallback::Kind::Surprising, error.what() + std::string(" [tornado-device]")});
  }
}
