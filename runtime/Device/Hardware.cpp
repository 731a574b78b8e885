#include "Device/Hardware.h"

#include <bit>
#include <utility>

namespace tornado::runtime {
namespace {

/// The columns are subgroup, line, banks, work-items of a unit, its local memory, and its
/// subgroups at once.
constexpr std::pair<std::uint32_t, Hardware> gpus[] = {
    // NVIDIA, at compute capability 9.0. Only this row has been tried on its hardware.
    {0x10de, {32, 128, 32, 1024, 228 << 10, 4}},
    // AMD, for GCN and CDNA. RDNA reports a width of 32.
    {0x1002, {64, 64, 32, 1024, 64 << 10, 4}},
    // Intel. A unit is a vector engine with 8 threads.
    {0x8086, {16, 64, 16, 64, 8 << 10, 1}},
};

/// By the start of the platform's name.
constexpr std::pair<std::string_view, DriverTraits> drivers[] = {
    {"NVIDIA", {.takesPtx = true, .reportsEarlierFailures = true, .buildsAfterFork = true}},
    {"Portable Computing Language",
     {.compilesAtLaunch = true, .needsKernelsInTurn = true, .wrapsInPlace = true}},
    // docs/limits.md has the faults.
    {"rusticl", {.miscompiles = true}},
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
