#include "Tasks/WarmUp.h"

#include "Execution/VariantBuild.h"
#include "Support/Files.h"
#include "Support/Messages.h"
#include "Tasks/TaskContext.h"
#include "tornado/Bundle/Archive.h"

#include <csignal>
#include <set>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>

namespace tornado::runtime {
namespace {

/// A task may loop until a result that the skipped loops never compute.
constexpr unsigned mostLaunches = 2000, mostSeconds = 10;

struct Wanted {
  std::uintptr_t unit = 0;
  Index site = 0;
  std::uint64_t instance = 0;
  unsigned device = 0;
  Index variant = 0;
  std::string options;

  auto operator<=>(const Wanted &) const = default;
};

template <class Archive> void fields(Archive &archive, Wanted &wanted) {
  archive(wanted.unit, wanted.site, wanted.instance, wanted.device, wanted.variant, wanted.options);
}

/// Closes the program's files, lets it open none, and drops its signal handlers. Returns the
/// report's new number.
int isolate(int report) {
  for (int signal = 1; signal < NSIG; ++signal)
    std::signal(signal, SIG_DFL);
  sigset_t none{};
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  rlimit nothing{0, 0};
  setrlimit(RLIMIT_CORE, &nothing);
  constexpr int kept = 3;
  dup2(report, kept);
  close_range(0, kept - 1, 0);
  close_range(kept + 1, ~0U, 0);
  // The program's streams may think that this number is theirs.
  constexpr int unlikely = 900;
  report = fcntl(kept, F_DUPFD, unlikely);
  close(kept);
  setrlimit(RLIMIT_NOFILE, &nothing);
  alarm(mostSeconds);
  return report;
}

[[noreturn]] void runDry(const Task &task, int report) {
  report = isolate(report);
  std::set<Wanted> reported;
  unsigned launches = 0;
  DryRun dryRun = [&](const LoadedLoop &loop, const DeviceInfo &device, Index variant,
                      const std::string &options) {
    Wanted wanted{reinterpret_cast<std::uintptr_t>(&loop.unit),
                  loop.model.loop.site,
                  loop.model.loop.instance,
                  device.index,
                  variant,
                  options};
    bundle::Writer writer;
    writer(wanted);
    if ((reported.insert(wanted).second && !writeAll(report, writer.text)) ||
        ++launches == mostLaunches)
      _exit(0);
  };
  Workspace empty;
  TaskContext context(empty, task.scope, &dryRun);
  task.function(task.context);
  _exit(0);
}

std::string reportOf(const Task &task) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    return "";
  pid_t child = fork();
  if (child == 0)
    runDry(task, ends[1]);
  close(ends[1]);
  std::string text;
  std::array<char, 4096> piece{};
  for (ssize_t count = 0;
       (count = read(ends[0], piece.data(), piece.size())) != 0 && (count > 0 || errno == EINTR);)
    text.append(piece.data(), std::max<ssize_t>(count, 0));
  close(ends[0]);
  if (child < 0)
    warn("task '" + task.scope.task + "' cannot be warmed up, because the process cannot fork");
  while (child > 0 && waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
  return text;
}

} // namespace

void buildAhead(const Task &task, Workspace &workspace) {
  // The child cannot start OpenCL, but it can read this list.
  if (devices().empty())
    return;
  std::string report = reportOf(task);
  for (bundle::Reader reader(report); !reader.isAtEnd();) {
    Wanted wanted;
    reader(wanted);
    LoadedLoop &loop =
        *findLoop(*reinterpret_cast<tornado_unit *>(wanted.unit), wanted.site, wanted.instance);
    try {
      shielded([&] {
        buildVariant(workspace.residency.queue(*devices()[wanted.device], 0), loop.model,
                     wanted.variant, wanted.options, "run",
                     workspace.siteOf(loop, &task.scope).account);
      });
      loop.placement.waiveSetUp();
    } catch (const DeviceError &) { // NOLINT(bugprone-empty-catch): the launch will report it.
    }
  }
}

} // namespace tornado::runtime
