#include "Device/Builders.h"

#include "Device/DriverUse.h"
#include "Device/ProcessState.h"
#include "Support/Cores.h"

#include <utility>

namespace tornado::runtime {
namespace {

/// A child takes as long to start as so many builds do.
constexpr unsigned longQueue = 4;

using Children = std::vector<std::unique_ptr<BuilderProcess>>;
constinit std::atomic<Children *> startedAhead = nullptr;
/// Otherwise no socket outlasts the builds, since the program may look at its files.
constinit std::atomic<bool> mayKeepChildren = false;

unsigned childrenForCores() { return std::min(usableCores() / 2, Builders::most); }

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
    for (bool isLate = false; (all.isBuildingHere || all.children) && all.idle.empty() && !child;)
      if (all.children < all.mostChildren &&
          (isLate || (all.builds > longQueue && !all.wereStartedAhead)))
        startChild(lock);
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
    if (child)
      all.idle.push_back(std::move(child));
    else if (!isHere)
      --all.children;
    if (--all.builds == 0 && !mayKeepChildren) {
      all.idle.clear();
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
  void startChild(std::unique_lock<std::mutex> &lock) {
    ++all.children;
    isNew = true;
    lock.unlock();
    child = BuilderProcess::start();
    if (child)
      child->open(all.device);
    lock.lock();
    if (!child)
      all.mostChildren = --all.children;
  }

  Builders &all;
  bool isHere = false;
};

void Builders::startAhead(unsigned kernels) {
  DriverUse use;
  mayKeepChildren = true;
  if (kernels < longQueue || !use.granted())
    return;
  KeptProcessState kept;
  auto children = std::make_unique<Children>();
  for (unsigned count = std::min(kernels / 2, childrenForCores()); count > 0; --count)
    if (std::unique_ptr<BuilderProcess> child = BuilderProcess::start())
      children->push_back(std::move(child));
  delete startedAhead.exchange(children.release());
}

/// A child's context takes up to half a gigabyte of the device's memory.
Builders::Builders(const DeviceInfo &device)
    : device(device),
      mostChildren(device.kind == DeviceKind::Gpu
                       ? std::min<std::uint64_t>(childrenForCores(), device.memoryBytes >> 31)
                       : 0) {
  if (std::unique_ptr<Children> early{startedAhead.exchange(nullptr)})
    idle = std::move(*early);
  children = std::min<unsigned>(idle.size(), mostChildren);
  idle.resize(children);
  wereStartedAhead = children != 0;
  for (const std::unique_ptr<BuilderProcess> &child : idle)
    child->open(device);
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
    if (std::lock_guard lock(mutex); turn.isNew)
      mostChildren = 0;
  }
}

} // namespace tornado::runtime
