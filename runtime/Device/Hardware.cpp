#include "Device/Hardware.h"

#include <bit>
#include <utility>

namespace tornado::runtime {
namespace {

constexpr std::pair<std::uint32_t, Hardware> gpus[] = {
    // NVIDIA, from "Compute Capabilities" in the CUDA C++ Programming Guide.
    {0x10de, {.subgroupWidth = 32, .lineBytes = 128, .localBanks = 32, .itemsPerUnit = 1024}},
    // AMD, from the guides to the GCN and CDNA instruction sets. RDNA reports a width of 32.
    {0x1002, {.subgroupWidth = 64, .lineBytes = 64, .localBanks = 32, .itemsPerUnit = 1024}},
    // Intel, from the oneAPI GPU Optimization Guide. A unit is a vector engine with 8 threads.
    {0x8086, {.subgroupWidth = 16, .lineBytes = 64, .localBanks = 16, .itemsPerUnit = 64}},
};

/// By the start of the platform's name.
constexpr std::pair<std::string_view, DriverTraits> drivers[] = {
    {"NVIDIA", {.takesPtx = true, .reportsEarlierFailures = true}},
    {"Portable Computing Language",
     {.compilesAtLaunch = true, .needsKernelsInTurn = true, .wrapsInPlace = true}},
};

} // namespace

Hardware hardwareOfGpu(std::uint32_t vendor, unsigned reportedWidth) {
  constexpr unsigned narrowest = 8, widest = 128;
  Hardware hardware;
  for (const auto &[known, facts] : gpus)
    if (known == vendor)
      hardware = facts;
  if (std::has_single_bit(reportedWidth) && reportedWidth >= narrowest && reportedWidth <= widest)
    hardware.subgroupWidth = reportedWidth;
  return hardware;
}

DriverTraits traitsOfDriver(std::string_view platform) {
  for (const auto &[start, traits] : drivers)
    if (platform.starts_with(start))
      return traits;
  return {};
}

} // namespace tornado::runtime
