// Some programs make no progress beside a build: their threads fill all cores and wait for each
// other, or they could notice the driver and have to wait for it. Their loops go on undisturbed for
// one round, in which they ask for their kernels. Those are then built together, on all cores.
#ifndef TORNADO_RUNTIME_PLACEMENT_BUILDBATCH_H
#define TORNADO_RUNTIME_PLACEMENT_BUILDBATCH_H

#include "Device/BackgroundJobs.h"
#include "Placement/Strategy.h"

#include <algorithm>
#include <set>
#include <utility>

namespace tornado::runtime {

class BuildBatch {
public:
  bool isOpen() const { return !jobs.empty(); }
  std::size_t size() const { return jobs.size(); }
  bool has(const void *subject) const {
    return std::ranges::count(jobs, subject, &BackgroundJobs::Job::subject);
  }
  /// For one that is open.
  bool isDue(double now, double secondsOfRound) const {
    // After so long, the loops that are missing can have a batch of their own.
    constexpr double longestRound = 0.5;
    // History may call for kernels at once, before any round has been timed.
    bool isInFirstRound = opener->recurs() && opener->runs < 2;
    return now >= opened + (isInFirstRound ? longestRound : std::min(secondsOfRound, longestRound));
  }

  void add(BackgroundJobs::Job job, const Case &asker, double now) {
    if (!isOpen()) {
      opened = now;
      opener = &asker;
    }
    jobs.push_back(std::move(job));
  }

  /// Says which program a job builds. False if another does already.
  bool takes(const void *program) { return programs.insert(program).second; }
  /// For a builder that would be idle, in a batch that is open.
  void addSpare(BackgroundJobs::Job job) { jobs.push_back(std::move(job)); }

  /// Returns when all are built.
  void run(BackgroundJobs &background, unsigned threads) {
    // The slowest builds tend to be those of the loops that matter most.
    std::ranges::sort(jobs, std::greater(), &BackgroundJobs::Job::worth);
    programs.clear();
    background.runTogether(std::exchange(jobs, {}), threads);
  }

private:
  std::vector<BackgroundJobs::Job> jobs;
  std::set<const void *> programs;
  const Case *opener = nullptr;
  double opened = 0;
};

} // namespace tornado::runtime

#endif
