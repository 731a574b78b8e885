#include "Device/Builders.h"

#include "Device/DriverUse.h"
#include "Support/Cores.h"

#include <utility>

namespace tornado::runtime {

/// One build's hold on this process's compiler, or on a child.
class Builders::Turn {
public:
  explicit Turn(Builders &all) : all(all) {
    // A child takes as long to start as several builds do.
    constexpr unsigned longQueue = 4;
    constexpr std::chrono::milliseconds longWait(400);
    std::unique_lock lock(all.mutex);
    ++all.builds;
    ++all.waiting;
    for (bool isLate = false; all.isBuildingHere && all.idle.empty() && !child;)
      if (all.children < all.mostChildren && (isLate || all.waiting >= longQueue))
        startChild(lock);
      else
        isLate = all.changed.wait_for(lock, longWait) == std::cv_status::timeout;
    --all.waiting;
    if (!child && all.idle.empty()) {
      isHere = all.isBuildingHere = true;
    } else if (!child) {
      child = std::move(all.idle.back());
      all.idle.pop_back();
    }
  }

  /// The program runs unseen code between builds, which may close any file. So no socket outlasts
  /// the last of them.
  ~Turn() {
    std::unique_lock lock(all.mutex);
    all.isBuildingHere &= !isHere;
    if (child)
      all.idle.push_back(std::move(child));
    else if (!isHere)
      --all.children;
    if (--all.builds == 0) {
      all.idle.clear();
      all.children = 0;
    }
    lock.unlock();
    all.changed.notify_all();
  }

  Turn(const Turn &) = delete;
  Turn &operator=(const Turn &) = delete;

  std::unique_ptr<BuilderProcess> child;

private:
  void startChild(std::unique_lock<std::mutex> &lock) {
    ++all.children;
    --all.waiting;
    lock.unlock();
    child = BuilderProcess::start(all.device);
    lock.lock();
    ++all.waiting;
    if (!child)
      all.mostChildren = --all.children;
  }

  Builders &all;
  bool isHere = false;
};

/// Each child has a context, which takes up to half a gigabyte of the device's memory. A driver
/// makes those one after another, so many children would all be late.
Builders::Builders(const DeviceInfo &device)
    : device(device),
      mostChildren(std::min<std::uint64_t>({usableCores() / 2, device.memoryBytes >> 31, 5})) {}

std::string Builders::build(const std::string &source, const std::string &options,
                            const std::function<void()> &buildHere) {
  if (device.kind != DeviceKind::Gpu) {
    buildHere();
    return {};
  }
  Turn turn(*this);
  if (anotherThreadIsExiting())
    throw DeviceError("the process is exiting");
  if (!turn.child) {
    buildHere();
    return {};
  }
  std::optional<std::string> binary = turn.child->build(source, options);
  if (!binary) {
    turn.child.reset();
    throw DeviceError("the compiler of " + device.name + " crashed on the kernel");
  }
  return *binary;
}

} // namespace tornado::runtime
