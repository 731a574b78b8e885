#include "Planning/Rivals.h"

#include "Device/HelperThreads.h"
#include "Host/Imports.h"
#include "Host/Mappings.h"
#include "Planning/Demands.h"

extern "C" {
__attribute__((weak)) int omp_get_active_level();
__attribute__((weak)) int omp_get_max_threads();
__attribute__((weak)) int omp_get_num_threads();
}

namespace tornado::runtime {

/// Whether the other threads can only be those of OpenMP, which wait for work or for this launch.
static bool areIdleTeam(const bundle::Loop &loop, std::size_t threads) {
  static const bool startsThreads = std::ranges::any_of(
      std::initializer_list<const char *>{
          "pthread_create", "thrd_create",
          "_ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE"},
      executableMentions);
  return omp_get_active_level && !startsThreads &&
         omp_get_active_level() <= (loop.isSharedByTeam && omp_get_num_threads() > 1) &&
         threads <= std::size_t(std::max(omp_get_max_threads(), omp_get_num_threads()));
}

void refuseRivalThreads(const bundle::Loop &loop) {
  if (!loop.kernel.hasAtomicObjects)
    return;
  if (std::size_t threads = countProgramsThreads(); threads != 1 && !areIdleTeam(loop, threads))
    throw Fallback(Fallback::Kind::Surprising,
                   "other threads may update its atomic objects [tornado-synchronisation]");
}

void refuseRivalProcesses(const Footprint &footprint, Evaluator &evaluator) {
  if (!footprint.model.kernel.hasAtomicObjects)
    return;
  std::vector<ByteRange> written;
  for (const ArrayUse &use : footprint.arrays)
    if (use.isWritten)
      written.push_back(extentOf(use));
  for (const bundle::Result &result : footprint.model.kernel.results)
    written.push_back(bytesAt(evaluator.constantOf(result.address), {}, result.size));
  if (std::ranges::any_of(written, [](ByteRange bytes) {
        return !isEmpty(bytes) && !isInMainHeap(bytes) && !contains(threadsStack(), bytes) &&
               sharingOf(bytes) == Sharing::Writable;
      }))
    throw Fallback(Fallback::Kind::Surprising,
                   "other processes may update its atomic objects [tornado-synchronisation]");
}

} // namespace tornado::runtime
