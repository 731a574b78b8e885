// A loop that initialises has come and gone before the first run of a program starts a device. The
// next run would have to stop for its kernel. So the builders that a batch leaves idle make it now.
#ifndef TORNADO_RUNTIME_LAUNCH_MISSEDRUNS_H
#define TORNADO_RUNTIME_LAUNCH_MISSEDRUNS_H

#include "Footprint/Evaluator.h"
#include "Placement/Placement.h"

#include <list>

namespace tornado::runtime {

struct Run;
struct Site;

class MissedRuns {
public:
  /// For a run that stays on the host.
  void note(const Run &run);
  /// Plans them for the device of `current`, offers their kernels to its batch, and forgets them.
  void offerKernels(Run &current);

private:
  /// It has copies of the small variables. Of all else, which may be gone, it reads single numbers.
  class MissedRun final : private Memory {
  public:
    MissedRun(const Run &run, Case &weighed);
    void offerKernel(Run &current);

    Case &weighed;

  private:
    tornado_object keep(ByteRange variable);
    void prepare(ByteRange bytes) override;
    std::optional<Range> recall(const Scan &) const override { return std::nullopt; }
    bool isCoherent() const override { return true; }

    const LoopModel &model;
    const Site &site;
    std::vector<tornado_object> objects;
    std::map<unsigned, tornado_object> globals;
    std::list<std::vector<std::byte>> copies;
  };

  std::list<MissedRun> runs;
};

} // namespace tornado::runtime

#endif
