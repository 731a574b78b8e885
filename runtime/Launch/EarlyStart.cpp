#include "Launch/EarlyStart.h"

#include "Device/DeviceSelection.h"
#include "Host/Hooks.h"
#include "Placement/Placement.h"
#include "Support/Settings.h"

namespace tornado::runtime {

/// An exit waits for it, so it needs no destructor.
static Errand &earlyErrand() {
  static Errand &errand = *new Errand;
  return errand;
}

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
  if (settings().device != "auto")
    earlyErrand().start({startNamedDevice});
  else
    startDeviceIfItPaid(earlyErrand());
}

void finishEarlyStart() { earlyErrand().wait(); }

} // namespace tornado::runtime
