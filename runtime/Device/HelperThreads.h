// Tells the threads of drivers and of the runtime from the program's, by marks that they inherit.
#ifndef TORNADO_RUNTIME_DEVICE_HELPERTHREADS_H
#define TORNADO_RUNTIME_DEVICE_HELPERTHREADS_H

#include <csignal>
#include <vector>

#include <sys/types.h>

namespace tornado::runtime {

/// One mark is this name, which a driver may replace.
constexpr const char *helperName = "tornado-device";

/// The other is this signal mask. It blocks all but faults and one signal that Linux never sends,
/// and no program has a use for that.
sigset_t helperMask();

/// Threads that this one starts meanwhile are helpers, and never take a signal that is meant for
/// the program.
class HelperMark {
public:
  HelperMark();
  ~HelperMark();
  HelperMark(const HelperMark &) = delete;
  HelperMark &operator=(const HelperMark &) = delete;

private:
  sigset_t saved{};
};

/// Of the calling thread.
bool isHelperThread();

/// The process's threads, or none if they cannot be listed.
std::vector<pid_t> listThreads();

/// The most that there can be, or `SIZE_MAX` if they cannot be listed.
std::size_t countProgramsThreads();

/// True only if all of the program's threads have ended.
bool areOnlyHelpersLeft();

} // namespace tornado::runtime

#endif
