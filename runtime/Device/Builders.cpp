#include "Device/Builders.h"

#include "Device/DriverUse.h"
#include "Device/ProcessState.h"
#include "Support/Cores.h"

#include <utility>

namespace tornado::runtime {
namespace {

/// A child takes as long to start as so many builds do.
constexpr unsigned longQueue = 4;

constinit std::atomic<BuilderProcess *> startedAhead = nullptr;
/// Otherwise no socket outlasts the builds, since the program may look at its files.
constinit std::atomic<bool> mayKeepChildren = false;

unsigned mostChildrenFor(const DeviceInfo &device) {
  if (device.kind != DeviceKind::Gpu || usableCores() < 2)
    return 0;
  unsigned forCores = std::min(usableCores(), Builders::most);
  // A context takes up to half a gigabyte of the device's memory.
  std::uint64_t contexts = device.memoryBytes >> 31;
  return device.driver.buildsAfterFork && contexts
             ? forCores
             : std::min<std::uint64_t>(forCores / 2, contexts);
}

} // namespace

/// One build's hold on this process's compiler, or on a child.
class Builders::Turn {
public:
  explicit Turn(Builders &all) : all(all) {
    constexpr std::chrono::milliseconds longWait(400);
    std::unique_lock lock(all.mutex);
    ++all.builds;
    all.changed.notify_all();
    // A build here would keep the children's binaries from being loaded.
    for (bool isLate = false;
         (all.isBuildingHere || all.children || all.progenitor) && all.idle.empty() && !child;)
      if (all.children < all.mostChildren && (all.progenitor || isLate || all.builds > longQueue))
        startChild();
      else
        isLate = all.changed.wait_for(lock, longWait) == std::cv_status::timeout;
    if (!child && all.idle.empty()) {
      isHere = all.isBuildingHere = true;
    } else if (!child) {
      child = std::move(all.idle.back());
      all.idle.pop_back();
    }
  }

  ~Turn() {
    std::unique_lock lock(all.mutex);
    all.isBuildingHere &= !isHere;
    if (child && !all.device.driver.buildsAfterFork)
      all.idle.push_back(std::move(child));
    else if (!isHere)
      --all.children;
    if (--all.builds == 0 && !mayKeepChildren) {
      all.idle.clear();
      all.progenitor.reset();
      all.children = 0;
    }
    lock.unlock();
    all.changed.notify_all();
  }

  Turn(const Turn &) = delete;
  Turn &operator=(const Turn &) = delete;

  std::unique_ptr<BuilderProcess> child;
  bool isNew = false;

private:
  void startChild() {
    isNew = true;
    bool hadProgenitor = all.progenitor != nullptr;
    if (!hadProgenitor)
      all.adopt(BuilderProcess::start());
    all.changed.notify_all();
    if (!all.progenitor)
      return;
    child = all.progenitor->fork();
    if (child) {
      ++all.children;
      return;
    }
    all.progenitor.reset();
    // An old one has only ended for lack of work.
    if (!hadProgenitor)
      all.mostChildren = all.children;
  }

  Builders &all;
  bool isHere = false;
};

void Builders::startAhead(unsigned kernels) {
  DriverUse use;
  mayKeepChildren = true;
  if (kernels < 2 || usableCores() < 2 || !use.granted())
    return;
  KeptProcessState kept;
  delete startedAhead.exchange(BuilderProcess::start().release());
}

Builders::Builders(const DeviceInfo &device)
    : device(device), mostChildren(mostChildrenFor(device)) {
  if (std::unique_ptr<BuilderProcess> early{startedAhead.exchange(nullptr)}; early && mostChildren)
    adopt(std::move(early));
}

void Builders::adopt(std::unique_ptr<BuilderProcess> started) {
  if (!started) {
    mostChildren = children;
    return;
  }
  started->open(device);
  if (device.driver.buildsAfterFork) {
    progenitor = std::move(started);
    return;
  }
  idle.push_back(std::move(started));
  ++children;
}

std::string Builders::build(const std::string &source, const std::string &options,
                            const std::function<void()> &buildHere) {
  if (device.kind != DeviceKind::Gpu) {
    buildHere();
    return {};
  }
  for (;;) {
    Turn turn(*this);
    if (anotherThreadIsExiting())
      throw DeviceError("the process is exiting");
    if (!turn.child) {
      buildHere();
      return {};
    }
    bool isTaken = turn.child->takes(source, options);
    if (std::optional<std::string> binary = isTaken ? turn.child->binary() : std::nullopt)
      return *binary;
    turn.child.reset();
    if (isTaken)
      throw DeviceError("the compiler of " + device.name + " crashed on the kernel");
    // An old one has only ended for lack of work.
    if (std::lock_guard lock(mutex); turn.isNew) {
      mostChildren = 0;
      progenitor.reset();
    }
  }
}

} // namespace tornado::runtime
