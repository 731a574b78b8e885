#include "Launch/Handover.h"

namespace tornado::runtime {

void recallLeftovers(const Footprint &footprint, Residency &residency, const Cause &cause) {
  for (ByteRange span : spansOf(footprint))
    residency.write(span, cause);
}

void Handover::results() const {
  Residency &residency = workspace.residency;
  for (const bundle::Result &result : finder.model.kernel.results)
    if (std::uintptr_t address = residency.empty() ? 0 : uniforms.valueOf(result.address))
      residency.write(ByteRange{address, address + result.size}, cause);
}

bool Handover::footprint() const {
  if (!hasFootprint || finder.model.kernel.mayFail)
    return false;
  const FootprintSummary *known = nullptr;
  try {
    known = &finder.currentSummary();
  } catch (const Fallback &) {
    return false;
  }
  if (!known->isComplete)
    return false;
  Residency &residency = workspace.residency;
  for (const DataUse &use : known->uses)
    if (residency.meets(use.extent))
      residency.read(use.extent, cause);
  for (ByteRange written : known->writes)
    if (!isEmpty(written) && residency.meets(written))
      residency.write(written, cause);
  results();
  return true;
}

void Handover::leftovers() const {
  Residency &residency = workspace.residency;
  if (!residency.scheduleId || residency.empty() || !hasFootprint)
    return;
  try {
    recallLeftovers(finder.footprint(), residency, cause);
  } catch (const Fallback &) {
    return;
  }
}

void Handover::asLittleAsIsSafe() const {
  if (workspace.residency.empty() || footprint())
    return;
  leftovers();
  workspace.residency.flush(cause);
}

void Handover::all() const {
  leftovers();
  workspace.flush(cause);
}

} // namespace tornado::runtime
