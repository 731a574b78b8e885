#include "Device/DeviceList.h"

#include "Device/DeviceSelection.h"
#include "Device/DriverUse.h"
#include "Device/LastThread.h"
#include "Device/OpenClDevice.h"
#include "Device/OwnAllocator.h"
#include "Device/ProcessState.h"
#include "Device/ResourceLimits.h"
#include "Device/WorkerThreads.h"
#include "Support/Encoding.h"
#include "Support/Lazy.h"
#include "Support/Messages.h"
#include "Support/Overhead.h"
#include "Support/Profile.h"
#include "Support/Settings.h"
#include "Support/Shield.h"
#include "Support/Stopwatch.h"
#include "Support/Text.h"

#include <algorithm>
#include <bit>
#include <ostream>

#include <link.h>
#include <sys/auxv.h>
#include <unistd.h>

namespace tornado::runtime {
namespace {

struct Inventory {
  std::vector<Device *> devices;
  std::string whyEmpty = "no OpenCL driver offers a device";
  /// False if the state of the process did not allow a look.
  bool searched = true;
  /// Whether the cause is known to be another than a lack of drivers.
  bool hasDriver = false;
};

/// Why Tornado cannot use the device, or null.
const char *defectOf(cl_device_id device) {
  auto has = [&](cl_device_info key) {
    return queryValue<cl_bool>(cl().clGetDeviceInfo, device, key) != CL_FALSE;
  };
  auto text = [&](cl_device_info key) { return queryText(cl().clGetDeviceInfo, device, key); };
  if (!has(CL_DEVICE_AVAILABLE))
    return "is not available";
  if (!has(CL_DEVICE_COMPILER_AVAILABLE))
    return "has no compiler";
  // The loader would call the null pointers that such a driver has for the newer functions.
  if (std::string version = text(CL_DEVICE_VERSION);
      version.starts_with("OpenCL 1.0") || version.starts_with("OpenCL 1.1"))
    return "is older than OpenCL 1.2";
  if (has(CL_DEVICE_ENDIAN_LITTLE) != (std::endian::native == std::endian::little))
    return "has another byte order than the host";
  // Only the embedded profile may do without these.
  constexpr cl_device_fp_config usualFloats = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN;
  if ((queryValue<cl_device_fp_config>(cl().clGetDeviceInfo, device, CL_DEVICE_SINGLE_FP_CONFIG) &
       usualFloats) != usualFloats)
    return "lacks rounding to nearest, or infinities";
  return nullptr;
}

bool isStaticProgram() {
  std::span segments(reinterpret_cast<const ElfW(Phdr) *>(getauxval(AT_PHDR)), getauxval(AT_PHNUM));
  return std::ranges::none_of(segments, [](const auto &each) { return each.p_type == PT_INTERP; });
}

/// PoCL offers no device unless it can write its cache, and does not say so.
std::string unwritableCacheOf(cl_platform_id platform) {
  if (!queryText(cl().clGetPlatformInfo, platform, CL_PLATFORM_NAME)
           .starts_with("Portable Computing Language"))
    return "";
  for (auto [variable, subfolder] :
       {std::pair{"POCL_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "/pocl"}, {"HOME", "/.cache/pocl"}})
    if (const char *folder = std::getenv(variable); folder && *folder)
      return access((std::string(folder) + subfolder).c_str(), W_OK | X_OK) == 0
                 ? ""
                 : std::string("PoCL cannot write its cache to ") +
                       inQuotes(std::string(folder) + subfolder) + ", which " +
                       (variable == std::string_view("HOME") ? "is in the home folder"
                                                             : variable + std::string(" chooses")) +
                       "; set POCL_CACHE_DIR to a writable folder";
  return "";
}

void addDevices(cl_platform_id platform, Inventory &found) {
  auto handles = listHandles<cl_device_id>(cl().clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL);
  for (auto *device : handles)
    if (const char *defect = defectOf(device))
      found.whyEmpty =
          trimmed(queryText(cl().clGetDeviceInfo, device, CL_DEVICE_NAME)) + ' ' + defect;
    else
      found.devices.push_back(new OpenClDevice(platform, device, found.devices));
  if (std::string obstacle = handles.empty() ? unwritableCacheOf(platform) : "";
      !obstacle.empty()) {
    found.whyEmpty = obstacle;
    found.hasDriver = true;
  }
}

Inventory search() {
  if (std::string objection = objectionOfAllocator(); !objection.empty())
    return {{}, objection, false};
  try {
    requireRoomToStart();
  } catch (const DeviceError &error) {
    return {{}, error.what(), false};
  }
  exitAfterProgramsThreads();
  Stopwatch stopwatch;
  KeptProcessState kept;
  kept.deferSignals();
  KeptEnvironment environment;
  WorkerThreads workers;
  Inventory found;
  try {
    // A driver would bring a second C library into the process, and crash when it starts a thread.
    if (isStaticProgram())
      throw DeviceError("a program linked with -static cannot load OpenCL");
    loadOpenCl();
    for (auto *platform : listHandles<cl_platform_id>(cl().clGetPlatformIDs))
      addDevices(platform, found);
  } catch (const DeviceError &error) {
    found.whyEmpty = error.what();
  }
  auto onHost = std::ranges::find_if(
      found.devices, [](const Device *device) { return device->info().isHostProcessor; });
  if (onHost != found.devices.end() && !std::getenv("POCL_AFFINITY"))
    workers.spreadOverCores((*onHost)->info().computeUnits);
  recordStartup(stopwatch.seconds());
  return found;
}

const Inventory &inventory() {
  static constinit Lazy<Inventory> instance;
  return instance.get([] {
    // Another thread may be searching, and this one then waits for a driver too.
    Wait<ForEither> waiting;
    // Drivers cannot start twice at once. A child forked during the search is refused before it
    // could wait for a thread that it does not have.
    DriverUse use;
    if (!use.granted())
      return Inventory{{}, use.whyRefused(), false};
    static const Inventory *const found = new Inventory(shielded(search));
    return *found;
  });
}

std::string describeInventory() {
  if (!devices().empty())
    return formatDevices(devices(), settings().localRank.value_or(0));
  std::string text =
      "No OpenCL device was found, so marked loops run on the host: " + inventory().whyEmpty +
      ".\n";
  if (inventory().hasDriver)
    return text;
  return text + "To get one on Debian or Ubuntu, `apt install ocl-icd-libopencl1` and a driver:\n"
                "  any CPU     pocl-opencl-icd\n"
                "  NVIDIA GPU  nvidia-opencl-icd (on Ubuntu it comes with the NVIDIA driver)\n"
                "  AMD GPU     ROCm's OpenCL runtime\n"
                "  Intel GPU   intel-opencl-icd\n";
}

} // namespace

DeviceChoice chooseDevice(const std::string &request, const std::string &origin,
                          bool needsDoubles) {
  std::optional<DeviceChoice> choice =
      selectDevice(devices(), request, settings().localRank.value_or(0), needsDoubles);
  if (!choice && inventory().searched)
    fatal(origin + ": no device matches '" + request +
          "'; use auto, gpu, cpu, all, host, or an index or part of a name from the list of "
          "devices\n" +
          describeInventory());
  if (!choice || devices().empty())
    return {nullptr, "there is no OpenCL device: " + inventory().whyEmpty};
  if (!choice->device)
    choice->whyNone = origin + " is " + request + ", and " + choice->whyNone;
  return *choice;
}

std::span<Device *const> devices() { return inventory().devices; }

void printDevices(std::ostream &out) { out << describeInventory(); }

} // namespace tornado::runtime
