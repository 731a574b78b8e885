#include "Blocks/Call.h"

#include "Blocks/Choice.h"
#include "Checks/Verdicts.h"
#include "Guards/Frame.h"
#include "Host/Handlers.h"
#include "Libraries/Contests.h"
#include "Support/Lazy.h"
#include "Support/Messages.h"
#include "Support/Overhead.h"
#include "Support/Settings.h"
#include "Support/Stopwatch.h"

#include <set>
#include <utility>

namespace tornado::runtime {
namespace {

/// What stands for a source file in profiles and logs.
constexpr const char *nowhere = "<library>";
constexpr const char *hostCalls = "the host's library needs it",
                     *hostIsFaster = "the host is estimated to be faster";

/// A host's call that is being timed.
struct HostTiming {
  std::string family, shape;
  double operations;
  Stopwatch stopwatch{};
};

bool isFirstWarningOf(const char *function) {
  static constinit ForkSafeMutex mutex;
  static constinit Lazy<std::set<std::string>> warned;
  std::lock_guard lock(mutex);
  return warned.get([] { return std::set<std::string>(); }).emplace(function).second;
}

} // namespace

LibraryCall::LibraryCall(tornado_call &call)
    : call(call), thread(Thread::current()), outside(thread),
      residency(thread.workspace->residency), isGuarded(thread.token.kind != Token::Kind::None),
      guardedCaller(enterAsCallee(call.frame)) {
  call.timing = nullptr;
}

const LibraryCall::Site &LibraryCall::findSite() {
  const Scope *scope = thread.scope();
  auto make = [&] {
    Site made{scope ? propertiesFor({scope->schedule, scope->task, call.name}, scope->properties)
                    : propertiesFor({"", "", call.name}, nullptr),
              {nullptr, scope ? scope->profile : nullptr}};
    if (!settings().profile.empty())
      made.account.loop = &profileLoop(call.name, "", nowhere, 0);
    recordVariants(made.account, {.hasLibrary = true});
    return made;
  };
  // A task's scope may change or end. The others last for ever.
  if (thread.task)
    return *(ofTask = std::make_unique<Site>(make()));

  using Known = std::map<std::pair<const Scope *, std::string>, Site>;
  static constinit thread_local const Known::value_type *latest = nullptr;
  if (!latest || latest->first.first != scope || latest->first.second != call.name) {
    static constinit ForkSafeMutex mutex;
    static constinit Lazy<Known> all;
    Known &known = all.get([] { return Known(); });
    std::unique_lock lock(mutex);
    auto found = known.find({scope, call.name});
    if (found == known.end()) {
      lock.unlock();
      Site made = make();
      lock.lock();
      found = known.try_emplace({scope, call.name}, std::move(made)).first;
    }
    latest = &*found;
  }
  return latest->second;
}

Cause LibraryCall::because(const char *phrase) const {
  return {site ? site->account : Account(), call.name, 0, phrase};
}

void LibraryCall::fetch(const void *address, std::size_t bytes) {
  if (residency.meets(bytesOf(address, bytes)))
    residency.read(bytesOf(address, bytes), because(hostCalls));
}

void LibraryCall::giveAllToHost() { thread.workspace->flush(because(hostCalls)); }

int LibraryCall::decline(const char *reason) {
  site = &findSite();
  giveAllToHost();
  reportHost(reason);
  return 0;
}

int LibraryCall::run(const Routine &routine, std::span<const Argument> arguments, Rules rules) {
  // Like a loop without iterations, it touches nothing and is no run.
  if (routine.operands().back().count() == 0)
    return 0;
  if (thread.dryRun) {
    tornado_leave(&call.frame);
    return 1;
  }
  site = &findSite();
  const Properties &properties = site->properties;
  isAutomatic = properties.device == "auto" && properties.library == Switch::Automatic &&
                !settings().requireDevice;
  if (isAutomatic && residency.empty() && isTooSmall(routine)) {
    reportHost(hostIsFaster);
    return 0;
  }

  RuntimeTime inside;
  Operands operands(routine, arguments);
  try {
    const char *reason = offer(routine, operands, rules);
    if (!reason) {
      tornado_leave(&call.frame);
      return 1;
    }
    reportHost(reason);
  } catch (const Fallback &fallback) {
    reportFallback(fallback);
  } catch (const std::exception &error) {
    reportFallback({Fallback::Kind::Surprising, error.what() + std::string(" [tornado-device]")});
  }
  operands.giveToHost(residency, rules.hostWritesAll, because(hostCalls));
  if (isAutomatic && settings().measuresPlacement && !isTooSmall(routine))
    call.timing = new HostTiming{routine.family(), routine.shape(), routine.operations()};
  return 0;
}

const char *LibraryCall::offer(const Routine &routine, const Operands &operands, Rules rules) {
  const Properties &properties = site->properties;
  if (properties.library == Switch::Off)
    return "its 'library' is off";
  if (properties.device == "host" && properties.deviceOrigin == "TORNADO_DEVICE")
    throw Fallback(Fallback::Kind::Expected, "TORNADO_DEVICE is 'host'");
  if (properties.device == "host")
    return "a setting maps it there";
  routine.checkSizes();
  if (!rules.allowsOverlap && operands.overlap())
    throw Fallback(Fallback::Kind::Expected, "its result overlaps an input [tornado-overlap]");
  if (isAutomatic && isTooSmall(routine))
    return hostIsFaster;
  // Libraries promise nothing of subnormal values, so the thread may flush them.
  if (const char *obstacle = RealsUse{.hasAny = true, .mayFlush = true}.obstacleInThread())
    throw Fallback(Fallback::Kind::Surprising, obstacle);
  // After many tiny loops, guards stop handing out the tokens that let this call's data stay.
  thread.launcher.quiet.end();
  if (!isGuarded)
    thread.launcher.quiet.regret();
  if (isAutomatic && !prefersLibrary(routine, operands, residency, isGuarded))
    return hostIsFaster;

  examineHandlers(residency.empty());
  // A library changes the process as a driver does, and they must not both at once.
  thread.workspace->background.wait();
  bool needsDoubles = isDouble(routine.operands()[0].element);
  DeviceChoice choice = chooseDevice(properties.device, properties.deviceOrigin, needsDoubles);
  if (!choice.device)
    throw Fallback(Fallback::Kind::Surprising, choice.whyNone + " [tornado-device]");
  const DeviceInfo &info = choice.device->info();
  // The host's library is tuned for those very cores.
  if (isAutomatic && worksInPlace(info))
    return hostIsFaster;
  if (needsDoubles && !info.hasDoubles)
    throw Fallback(Fallback::Kind::Surprising, info.name + " lacks doubles [tornado-device]");
  RealsUse{.hasFloats = !needsDoubles}.require(info, properties.device);
  execute(routine, operands, *choice.device);
  return nullptr;
}

void LibraryCall::execute(const Routine &routine, const Operands &operands, Device &device) {
  Cause cause = because("the call needs it");
  Stopwatch setUp;
  Routine::Venue venue{device.info(), residency.queue(device, 0), site->account};
  routine.prepare(venue);
  if (isAutomatic)
    HeldContest(routine.family())->noteSetUp(setUp.seconds());

  std::vector<Segment> segments = operands.segments();
  std::size_t missingBytes = 0;
  for (const Segment &segment : segments)
    missingBytes += residency.meets(segment.bytes) ? 0 : segment.needed.bytes();
  Stopwatch copying;
  std::vector<Binding> bindings =
      residency.bind(segments, device, venue.queue, site->properties.memoryLimit, cause);
  noteCopySpeed(missingBytes, copying.seconds());

  std::string text = "call '" + std::string(call.name) + "'";
  if (settings().logKernels)
    logLine(text + " runs on " + venue.device.label + " as " + routine.family());
  Step step = settings().logPlan ? logStep("launch " + text + " on " + venue.device.label) : 0;
  for (std::size_t index = 0; index < segments.size(); ++index) {
    bindings[index].replica->order(venue.queue, segments[index].isWritten);
    bindings[index].replica->noteStep(step, segments[index].isWritten);
  }
  residency.hasQueuedWork = true;
  try {
    std::vector<Placed> places = operands.placesIn(segments, bindings);
    if (isAutomatic)
      enqueueInContest(routine.family(), routine, venue, places);
    else
      routine.enqueue(venue, places);
  } catch (const DeviceError &error) {
    if (operands.changeOnlyCopy(residency))
      dataIsLost(text + " failed after it had changed data", error);
    throw;
  }

  for (std::size_t index = 0; index < segments.size(); ++index) {
    residency.noteWrites(segments[index], bindings[index]);
    residency.noteUse(bindings[index], segments[index].isWritten, site->account);
  }
  recordDeviceRun(site->account, venue.device.label);
  if (settings().checks.any())
    reportGap(settings().checks, text, "only loops are checked");
  for (const Segment &segment : segments)
    if (!guardedCaller.covers(segment.bytes))
      residency.write(segment.bytes, because("it is a temporary"));
  if (site->properties.mode == Mode::Blocking)
    residency.wait(cause);
}

void LibraryCall::reportFallback(const Fallback &fallback) {
  auto message = [&](const char *what) {
    return "call '" + std::string(call.name) + "'" + what + fallback.what();
  };
  if (settings().requireDevice && fallback.kind != Fallback::Kind::Failure)
    fatal(message(" cannot run on a device, and TORNADO_REQUIRE_DEVICE is set: "));
  if (fallback.kind == Fallback::Kind::Surprising && !isAutomatic && !settings().logFallback &&
      isFirstWarningOf(call.name))
    warn(message(" runs on the host: "));
  reportHost(fallback.what());
}

void LibraryCall::reportHost(std::string_view reason) {
  recordHostRun(site->account, reason);
  if (settings().logFallback)
    logLine("call '" + std::string(call.name) + "' runs on the host: " + std::string(reason));
}

} // namespace tornado::runtime

void tornado_end_call(tornado_call *call) {
  using namespace tornado::runtime;
  KeptErrno kept;
  if (call->timing)
    shielded([&] {
      std::unique_ptr<HostTiming> timing(static_cast<HostTiming *>(call->timing));
      HeldContest(timing->family)
          ->noteTiming(Contest::Rival, timing->shape, timing->operations,
                       timing->stopwatch.seconds());
    });
  tornado_leave(&call->frame);
}
