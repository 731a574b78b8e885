#include "Slices/SlicingExecutor.h"

#include "Launch/Run.h"

namespace tornado::runtime {

bool SlicingExecutor::take(Run &run) {
  SlicedLaunch sliced(run.site, kept, run.device(),
                      {run.workspace, run.model, run.request.loop.reals, run.request.arguments,
                       run.uniforms, run.finder.key(), run.cause});
  if (!sliced.repeat()) {
    const Footprint &whole = run.finder.footprint();
    if (!sliced.run(whole, run.finder.evaluator()))
      return false;
  }
  run.noteDeviceRun(*sliced.used.front());
  for (const DeviceInfo *info : sliced.used)
    recordDeviceUse(run.site.account, info->label);
  for (const Plan *plan : sliced.resident)
    run.release(*plan);
  return true;
}

} // namespace tornado::runtime
