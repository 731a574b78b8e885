#include "Device/DeviceSelection.h"

#include "Support/Text.h"

#include <tuple>

namespace tornado::runtime {
namespace {

bool mentions(const std::string &text, const std::string &part) {
  return lowerCase(text).find(part) != std::string::npos;
}

/// A graphics driver that imitates a GPU on the processor, whichever kind it claims to be.
bool isSoftwareRasteriser(const DeviceInfo &info) {
  return std::ranges::any_of(
      std::array{"llvmpipe", "softpipe", "swiftshader", "basic render driver"},
      [&](const char *name) { return mentions(info.name, name); });
}

auto meritOf(const DeviceInfo &info) {
  bool isGpu = info.kind == DeviceKind::Gpu;
  return std::tuple(!isSoftwareRasteriser(info), isGpu, isGpu && !info.sharesHostMemory,
                    info.kind != DeviceKind::Cpu, info.hasDoubles, info.computeUnits);
}

/// Two platforms may offer the same hardware.
bool arePeers(const DeviceInfo &a, const DeviceInfo &b) {
  return a.kind == b.kind && a.sharesHostMemory == b.sharesHostMemory && a.platform == b.platform &&
         a.hasDoubles == b.hasDoubles && isSoftwareRasteriser(a) == isSoftwareRasteriser(b);
}

template <class Predicate>
Device *bestOf(std::span<Device *const> candidates, unsigned localRank, Predicate accepts) {
  std::vector<Device *> accepted;
  for (Device *device : candidates)
    if (accepts(device->info()))
      accepted.push_back(device);
  if (accepted.empty())
    return nullptr;
  std::ranges::sort(accepted, std::greater(), [](const Device *device) {
    return std::pair(meritOf(device->info()), -int(device->info().index));
  });
  const DeviceInfo &best = accepted.front()->info();
  std::erase_if(accepted, [&](const Device *device) { return !arePeers(device->info(), best); });
  return accepted[localRank % accepted.size()];
}

const char *nameOf(DeviceKind kind) {
  return kind == DeviceKind::Gpu ? "gpu" : kind == DeviceKind::Cpu ? "cpu" : "other";
}

bool takesAny(const std::string &request) { return request == "auto" || request == "all"; }

bool namesDevice(const std::string &request) {
  return !takesAny(request) && request != "gpu" && request != "cpu";
}

bool isOfKind(const DeviceInfo &info, const std::string &request) {
  return takesAny(request) || request == nameOf(info.kind);
}

Device *findOfKind(std::span<Device *const> candidates, const std::string &request,
                   unsigned localRank, bool needsDoubles) {
  return bestOf(candidates, localRank, [&](const DeviceInfo &info) {
    return isOfKind(info, request) && !info.driver.miscompiles &&
           (info.hasDoubles || !needsDoubles);
  });
}

Device *findNamed(std::span<Device *const> candidates, const std::string &request,
                  unsigned localRank) {
  if (request.find_first_not_of("0123456789") == std::string::npos) {
    Device *indexed = bestOf(candidates, localRank, [&](const DeviceInfo &info) {
      return std::to_string(info.index) == request;
    });
    // A longer number may be a model, as in 4090, but a short one is a mistaken index.
    if (indexed || request.size() < 3)
      return indexed;
  }
  if (Device *named = bestOf(candidates, localRank,
                             [&](const DeviceInfo &info) { return mentions(info.name, request); }))
    return named;
  return bestOf(candidates, localRank,
                [&](const DeviceInfo &info) { return mentions(info.platform, request); });
}

} // namespace

std::optional<DeviceChoice> selectDevice(std::span<Device *const> candidates,
                                         const std::string &request, unsigned localRank,
                                         bool needsDoubles) {
  if (!namesDevice(request)) {
    for (bool wantsDoubles : {needsDoubles, false})
      if (Device *best = findOfKind(candidates, request, localRank, wantsDoubles))
        return DeviceChoice{best, {}};
    if (candidates.empty())
      return DeviceChoice{nullptr, "there is no OpenCL device"};
    for (const Device *device : candidates)
      if (isOfKind(device->info(), request))
        return DeviceChoice{nullptr,
                            "the driver " + device->info().platform +
                                " is known to give wrong results, so it is used only when named"};
    return DeviceChoice{nullptr, "no OpenCL device is a " + request};
  }
  if (Device *named = findNamed(candidates, request, localRank))
    return DeviceChoice{named, {}};
  return std::nullopt;
}

bool answersTo(Device &device, const std::string &request) {
  return namesDevice(request) ? findNamed(std::array{&device}, request, 0) != nullptr
                              : isOfKind(device.info(), request);
}

std::string formatDevices(std::span<Device *const> candidates, unsigned localRank) {
  const Device *preferred = findOfKind(candidates, "auto", localRank, false);
  const Device *forDoubles = findOfKind(candidates, "auto", localRank, true);
  std::vector<std::vector<std::string>> rows;
  rows.push_back({"index", "kind", "name", "platform", "memory"});
  for (const Device *device : candidates) {
    const DeviceInfo &info = device->info();
    rows.push_back({std::to_string(info.index), nameOf(info.kind), info.name, info.platform,
                    std::to_string(info.memoryBytes >> 20) + " MiB",
                    device == preferred       ? "(default)"
                    : device == forDoubles    ? "(default for doubles)"
                    : info.driver.miscompiles ? "(only when named)"
                                              : ""});
  }
  return formatColumns(rows);
}

} // namespace tornado::runtime
