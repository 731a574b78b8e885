#include "Launch/EarlyStart.h"

#include "Device/DeviceSelection.h"
#include "Host/Hooks.h"
#include "Placement/Placement.h"
#include "Support/Settings.h"

namespace tornado::runtime {

/// An exit waits for it, so it needs no destructor.
static BackgroundJobs &earlyJobs() {
  static BackgroundJobs &background = *new BackgroundJobs;
  return background;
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
    earlyJobs().start({startNamedDevice});
  else
    startDeviceIfItPaid(earlyJobs());
}

void finishEarlyStart() { earlyJobs().wait(); }

} // namespace tornado::runtime
