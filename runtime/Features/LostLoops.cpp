// A file that could not be translated has no glue around its loops. It names them when it is
// loaded, and each then counts as one fallback.
#include "tornado/runtime.h"

#include "Support/Messages.h"
#include "Support/Profile.h"
#include "Support/ProfileTable.h"
#include "Support/Settings.h"
#include "Support/Shield.h"

extern "C" TORNADO_API void tornado_note_lost_loop(const char *file, unsigned line,
                                                   const char *reason) {
  using namespace tornado::runtime;
  shielded([&] {
    startProfile();
    std::string loop = "the loop at " + formatPlace(file, line);
    if (settings().requireDevice)
      fatal(loop + " cannot run on a device, and TORNADO_REQUIRE_DEVICE is set: " + reason);
    recordHostRun({&profileLoop("loop", "", file, line), nullptr}, reason);
    if (settings().logFallback)
      logLine(loop + " runs on the host: " + reason);
    else if (settings().device != "auto" && settings().device != "host")
      warn(loop + " runs on the host: " + reason);
  });
}
