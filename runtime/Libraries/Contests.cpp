#include "Libraries/Contests.h"

#include "Placement/History.h"
#include "Support/Settings.h"
#include "Support/Stopwatch.h"

#include <unistd.h>

namespace tornado::runtime {
namespace {

struct Contests {
  std::string keyOf(const std::string &name) const {
    return BinaryCache::keyOf({run.machine, run.program, std::to_string(run.build), name});
  }

  Circumstances run = Circumstances::ofThisProcess();
  BinaryCache cache{settings().cacheDir.empty() || !settings().measuresPlacement
                        ? ""
                        : settings().cacheDir + "/placement",
                    {1 << 20, 256},
                    ".contest"};
  pid_t process = getpid();
  std::map<std::string, Contest> byName;
};

constinit ForkSafeMutex contestsMutex;
/// Never destroyed, because calls may come during exit.
constinit Contests *contests = nullptr;

__attribute__((destructor(101))) void storeContests() {
  std::lock_guard lock(contestsMutex);
  if (contests && contests->process == getpid())
    for (const auto &[name, contest] : contests->byName)
      if (std::string text = contest.remembered(); !text.empty() && contests->cache.prepare())
        contests->cache.store(contests->keyOf(name), text);
}

} // namespace

HeldContest::HeldContest(const std::string &name) : lock(contestsMutex) {
  if (!contests)
    contests = new Contests;
  auto found = contests->byName.find(name);
  if (found == contests->byName.end())
    found = contests->byName.emplace(name, contests->cache.load(contests->keyOf(name)).value_or(""))
                .first;
  contest = &found->second;
}

void enqueueInContest(const std::string &name, const Routine &routine, const Routine::Venue &venue,
                      std::span<const Placed> places) {
  std::string shape = routine.shape();
  if (!settings().measuresPlacement || !HeldContest(name)->wantsTiming(Contest::Library, shape))
    return void(routine.enqueue(venue, places));
  venue.queue.finish();
  Stopwatch stopwatch;
  bool isTypical = routine.enqueue(venue, places);
  venue.queue.finish();
  if (isTypical)
    HeldContest(name)->noteTiming(Contest::Library, shape, routine.operations(),
                                  stopwatch.seconds());
  else
    HeldContest(name)->noteSetUp(stopwatch.seconds());
}

} // namespace tornado::runtime
