#include "Support/Profile.h"

#include "Heap/Notes.h"
#include "Support/Files.h"
#include "Support/ForkSafeMutex.h"
#include "Support/Lazy.h"
#include "Support/Messages.h"
#include "Support/ProfileFormat.h"
#include "Support/ProfileRecorder.h"
#include "Support/ProfileTable.h"
#include "Support/Settings.h"
#include "Support/Shield.h"
#include "Support/Stopwatch.h"

#include <cstring>

#include <fcntl.h>

// This tells Heap/NoLoops.c that the profile is seen to here.
extern "C" {
__attribute__((used)) const char *tornadoRuntimeIsLoaded = "yes";
}
TORNADO_PUBLISH(tornadoRuntimeIsLoaded, TORNADO_RUNTIME_NOTE_TYPE);

namespace tornado::runtime {
namespace {

constexpr std::size_t mostEvents = 20'000;

constinit ForkSafeMutex recorderMutex;
constinit std::atomic<pid_t> reportingProcess = 0;

ProfileRecorder &recorder() {
  static constinit Lazy<ProfileRecorder> instance;
  // The table shows no timeline.
  return instance.get([] { return ProfileRecorder(settings().profile == "1" ? 0 : mostEvents); });
}

template <class Function> void record(Function add) {
  if (settings().profile.empty())
    return;
  std::lock_guard lock(recorderMutex);
  add();
}

void writeFile(const std::string &path, const std::string &text) {
  int file = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (file < 0 || !writeAll(file, text)) {
    const char *cause = std::strerror(errno);
    warn("cannot write the profile to '" + path + "': " + cause);
  }
  if (file >= 0)
    close(file);
}

/// Destructor functions run after exit handlers and static destructors, those of a library after
/// those of its users, and this priority after the others of the same object.
__attribute__((destructor(101))) void report() {
  if (reportingProcess != getpid() || settings().profile.empty())
    return;
  shielded([] {
    ProfileData profile;
    record([&] { profile = recorder().snapshot(); });
    profile.runSeconds = secondsNow();
    if (settings().profile == "1")
      logLine("profile\n" + formatProfileTable(profile));
    else
      writeFile(settings().profile, formatProfileJson(profile));
  });
}

} // namespace

LoopProfile &profileLoop(std::string_view name, std::string_view instantiation,
                         std::string_view file, unsigned line) {
  std::lock_guard lock(recorderMutex);
  return recorder().loop(name, instantiation, file, line);
}

ScheduleProfile &profileSchedule(std::string_view name) {
  std::lock_guard lock(recorderMutex);
  return recorder().schedule(name);
}

double secondsNow() {
  static constinit Lazy<Stopwatch> sinceStart;
  return sinceStart.get([] { return Stopwatch(); }).seconds();
}

void recordVariants(Account account, LoopVariants variants) {
  if (account.loop)
    record([&] { account.loop->variants.add(variants); });
}

void recordDeviceRun(Account account, std::string_view device, std::uint64_t runs) {
  record([&] { recorder().addDeviceRun(account, device, runs); });
}

void recordDeviceUse(Account account, std::string_view device) {
  record([&] { recorder().addDeviceUse(account, device); });
}

void recordHostRun(Account account, std::string_view reason) {
  record([&] { recorder().addHostRun(account, reason); });
}

void recordHostTime(Account account, double seconds) {
  record([&] { recorder().addHostTime(account, seconds); });
}

void recordOverhead(Account account, double seconds) {
  record([&] { recorder().addOverhead(account, std::max(seconds, 0.0)); });
}

void recordRuntimeTime(double seconds, double waitSeconds) {
  record([&] {
    recorder().runtimeSeconds += seconds;
    recorder().waitSeconds += waitSeconds;
  });
}

void recordPlan(Account account) {
  record([&] { recorder().addPlan(account); });
}

void recordExecution(ScheduleProfile &schedule) {
  record([&] { schedule.executions++; });
}

void recordKernel(Account account, std::string_view device, unsigned queue, Period period) {
  record([&] { recorder().addKernel(account, device, queue, period); });
}

void recordBuild(Account account, std::string_view device, unsigned buildsFromSource,
                 Period period) {
  record([&] { recorder().addBuild(account, device, buildsFromSource, period); });
}

void recordCopy(const CopyRecord &copy) {
  record([&] { recorder().addCopy(copy); });
}

void recordDeviceMemory(std::int64_t bytes) {
  record([&] { recorder().deviceMemory.add(bytes); });
}

void recordDeviceData(std::int64_t bytes) {
  record([&] { recorder().deviceData.add(bytes); });
}

void recordStartup(double seconds) {
  record([&] { recorder().addStartup({secondsNow() - seconds, seconds}); });
}

void startProfile() {
  // Overhead is recorded by destructors, which must not run out of memory.
  if (!settings().profile.empty())
    recorder();
  secondsNow();
  pid_t none = 0;
  reportingProcess.compare_exchange_strong(none, getpid());
}

} // namespace tornado::runtime
