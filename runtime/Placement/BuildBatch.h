// Some programs make no progress beside a build: their threads fill all cores and wait for each
// other, or they could notice the driver and have to wait for it. Their loops go on undisturbed for
// one round, in which they ask for their kernels. Those are then built together, on all cores.
#ifndef TORNADO_RUNTIME_PLACEMENT_BUILDBATCH_H
#define TORNADO_RUNTIME_PLACEMENT_BUILDBATCH_H

#include "Device/BackgroundJobs.h"

#include <algorithm>
#include <utility>

namespace tornado::runtime {

class BuildBatch {
public:
  bool isOpen() const { return !jobs.empty(); }
  bool has(const void *subject) const {
    return std::ranges::count(jobs, subject, &BackgroundJobs::Job::subject);
  }
  double openedAt() const { return opened; }

  void add(BackgroundJobs::Job job, double now) {
    opened = isOpen() ? opened : now;
    jobs.push_back(std::move(job));
  }

  /// Returns when all are built.
  void run(BackgroundJobs &background, unsigned threads) {
    // The slowest builds tend to be those of the loops that matter most.
    std::ranges::sort(jobs, std::greater(), &BackgroundJobs::Job::worth);
    for (BackgroundJobs::Job &job : std::exchange(jobs, {}))
      if (!background.start(job, threads))
        job.run();
    background.wait(BackgroundJobs::Rest::Finished);
  }

private:
  std::vector<BackgroundJobs::Job> jobs;
  double opened = 0;
};

} // namespace tornado::runtime

#endif
