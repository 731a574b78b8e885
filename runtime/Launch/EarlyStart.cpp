#include "Launch/EarlyStart.h"

#include "Device/DeviceSelection.h"
#include "Host/Hooks.h"
#include "Placement/Placement.h"
#include "Support/Settings.h"

namespace tornado::runtime {

static void startNamedDevice() {
  std::optional<DeviceChoice> choice =
      selectDevice(devices(), settings().device, settings().localRank.value_or(0));
  try {
    if (choice && choice->device)
      choice->device->prepare();
  } catch (const DeviceError &) { // NOLINT(bugprone-empty-catch): the launch will report it.
  }
}

void startDriverEarly() {
  static constinit std::atomic<bool> wasAsked = false;
  if (wasAsked.exchange(true) || settings().device == "host" || settings().checks.any() ||
      programsHooks().noticesDriver)
    return;
  // Only an exit waits for it, and that needs no destructor.
  static Errand &errand = *new Errand;
  if (settings().device != "auto")
    errand.start({startNamedDevice});
  else
    startDeviceIfItPaid(errand);
}

} // namespace tornado::runtime
