#include "HandWritten/ReplacingExecutor.h"

#include "Host/Handlers.h"
#include "Launch/Run.h"

namespace tornado::runtime {

bool ReplacingExecutor::take(Run &run) {
  examineHandlers(run.residency.empty());
  run.workspace.background.wait();
  Device &device = run.device();
  if (!replacement && !Replacement::isMeantFor(device, run.site.properties.kernel))
    return false;
  if (!replacement)
    replacement.emplace(run.model, run.site.properties, device, run.queueOn(device), run.cause);
  replacement->run({run.workspace, run.request.arguments, run.uniforms, run.finder.key(),
                    [&](ByteRange bytes) { return run.mayStay(bytes); }});
  if (!run.request.guardedCaller)
    run.residency.wait(run.cause);
  recordDeviceRun(run.site.account, device.info().label);
  return true;
}

} // namespace tornado::runtime
