#include "Guards/HostOnly.h"

#include "Host/Hooks.h"
#include "Support/Properties.h"
#include "Support/Settings.h"
#include "Support/Shield.h"

namespace tornado::runtime {

static constinit bool hostOnly = false;

__attribute__((constructor)) static void findWhetherHostOnly() {
  hostOnly = shielded([] {
    return deviceUseInEnvironment() == DeviceUse::None && !settings().requireDevice &&
           !settings().checks.any() && !programsHooks().mayHaveTasks;
  });
}

bool isHostOnly() { return hostOnly; }

} // namespace tornado::runtime
