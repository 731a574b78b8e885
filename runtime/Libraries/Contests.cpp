#include "Libraries/Contests.h"

#include "Device/BinaryCache.h"
#include "Support/Settings.h"
#include "Support/Stopwatch.h"

#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

namespace tornado::runtime {
namespace {

struct Contests {
  /// All that the times depend on, apart from the contest's name.
  static std::string describeProgram() {
    struct stat program{};
    stat("/proc/self/exe", &program);
    utsname machine{};
    uname(&machine);
    std::string text = std::to_string(program.st_ino) + ' ' + std::to_string(program.st_mtime) +
                       ' ' + machine.nodename + (settings().zeroCopy ? " 1" : " 0");
    for (const char *threads : {"OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"})
      text += ' ' + std::string(getenv(threads) ? getenv(threads) : "");
    return text;
  }

  std::string keyOf(const std::string &name) const { return BinaryCache::keyOf({program, name}); }

  std::string program = describeProgram();
  BinaryCache cache{settings().cacheDir};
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
  if (!HeldContest(name)->wantsTiming(Contest::Library, shape))
    return void(routine.enqueue(venue, places));
  venue.stream.finish();
  Stopwatch stopwatch;
  bool isTypical = routine.enqueue(venue, places);
  venue.stream.finish();
  if (isTypical)
    HeldContest(name)->noteTiming(Contest::Library, shape, routine.operations(),
                                  stopwatch.seconds());
  else
    HeldContest(name)->noteSetUp(stopwatch.seconds());
}

} // namespace tornado::runtime
