// A launch that is not one kernel on one device: it is split for `device=all`, or it runs in
// batches because its data does not fit.
#ifndef TORNADO_RUNTIME_SLICES_SLICEDLAUNCH_H
#define TORNADO_RUNTIME_SLICES_SLICEDLAUNCH_H

#include "Launch/Workspace.h"
#include "Slices/BatchPlan.h"
#include "Slices/Shares.h"

namespace tornado::runtime {

/// One run's slices, each for another device.
using KeptSplit = std::list<KeptExecution>;

/// What a site keeps for `device=all`.
struct KeptSplits {
  std::optional<Shares> shares;
  /// The last used comes first.
  std::list<KeptSplit> splits;
};

/// If a member throws Fallback or DeviceError, the host can run all of the loop.
class SlicedLaunch {
public:
  struct Context {
    Workspace &workspace;
    const LoopModel &model;
    const RealsUse &reals;
    const Arguments &arguments;
    /// They have evaluated all that kernels take, so any thread can read them.
    Uniforms &uniforms;
    const std::vector<std::int64_t> &key;
    Cause cause;
  };

  /// `first` is the device that takes what cannot be split.
  SlicedLaunch(Site &site, KeptSplits &earlier, Device &first, const Context &context);

  /// Runs a split that was made from the same values, if there is one.
  bool repeat();
  /// False if the loop is to run in one piece.
  bool run(const Footprint &footprint, Evaluator &evaluator);

  /// The devices that ran, and the plans that have left data on them.
  std::vector<const DeviceInfo *> used;
  std::vector<const Plan *> resident;

private:
  struct Part {
    Device *device;
    Slice slice;
  };

  void findPartners();
  std::vector<Part> divide(const Slicer &slicer) const;
  /// Returns why the parts cannot run side by side.
  std::optional<std::string> judge(const Slicer &slicer, const std::vector<Part> &parts) const;
  KeptSplit &makeSplit(const Slicer &slicer, const std::vector<Part> &parts,
                       const Evaluator &ofWhole);
  void bind(KeptSplit &split) const;
  void runSplit(KeptSplit &split, bool isNew, const Verdicts &earlier = {});
  void runBatches(const Slicer &slicer);
  void learn(std::span<const Shares::Sample> samples);

  Site &site;
  std::optional<Shares> &shares;
  std::list<KeptSplit> &splits;
  Device &first;
  Context context;
  Residency &residency;
  bool wantsAll;
  std::vector<Partner> partners;
  /// Those of earlier shares. `resident` may still point into them.
  std::list<KeptSplit> outdated;
};

} // namespace tornado::runtime

#endif
