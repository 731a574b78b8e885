#include "Device/HelperThreads.h"

#include "Support/Files.h"
#include "Support/Shield.h"
#include "Support/Spinning.h"

#include <algorithm>
#include <atomic>
#include <charconv>
#include <cstdint>
#include <filesystem>

#include <pthread.h>
#include <sys/prctl.h>

namespace tornado::runtime {
namespace {

constexpr int unusedSignal = SIGSTKFLT;

/// A thread of the program's looks like a helper while it holds a mark.
constinit std::atomic<std::uint64_t> marksMade = 0, marksEnded = 0;

template <class Test> bool isHelperMask(Test blocks) {
  sigset_t mask = helperMask();
  for (int signal = 1; signal <= SIGRTMAX; ++signal)
    if (sigismember(&mask, signal) == 1 && signal != SIGKILL && signal != SIGSTOP &&
        !blocks(signal))
      return false;
  return !blocks(unusedSignal);
}

/// NVIDIA's driver names its threads, and some sandboxes show no masks.
bool isHelperName(std::string_view name) {
  return name == helperName || name == "cuda-EvtHandlr" || name.starts_with("cuda0");
}

std::string_view statusField(std::string_view status, const std::string &name) {
  std::size_t at = status.find('\n' + name + ":\t");
  status = at == status.npos ? "" : status.substr(at + name.size() + 3);
  return status.substr(0, status.find('\n'));
}

enum class Owner { Program, HelperOrEnded, Unclear };

/// It is unclear for a thread that has vanished, since it may have started another first. The same
/// holds while the C library starts or ends one, and blocks even the signals that no program can.
Owner ownerOf(pid_t thread) {
  constexpr int librarysSignal = 32;
  std::string status = "\n";
  readFile("/proc/self/task/" + std::to_string(thread) + "/status", SIZE_MAX, status);
  std::string_view digits = statusField(status, "SigBlk"), state = statusField(status, "State");
  std::uint64_t blocked = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), blocked, 16);
  auto blocks = [&](int signal) { return (blocked >> (signal - 1) % 64 & 1) != 0; };
  if (state.starts_with('Z') || isHelperName(statusField(status, "Name")) || isHelperMask(blocks))
    return Owner::HelperOrEnded;
  bool isEnding = statusField(status, "Threads") == "0";
  return state.empty() || isEnding || blocks(librarysSignal) ? Owner::Unclear : Owner::Program;
}

} // namespace

sigset_t helperMask() {
  sigset_t mask{};
  sigfillset(&mask);
  sigdelset(&mask, unusedSignal);
  for (int fault : faultSignals)
    sigdelset(&mask, fault);
  return mask;
}

HelperMark::HelperMark() {
  ++marksMade;
  sigset_t mask = helperMask();
  pthread_sigmask(SIG_SETMASK, &mask, &saved);
}

HelperMark::~HelperMark() {
  pthread_sigmask(SIG_SETMASK, &saved, nullptr);
  ++marksEnded;
}

bool isHelperThread() {
  std::array<char, 16> name{};
  prctl(PR_GET_NAME, name.data());
  sigset_t mask{};
  pthread_sigmask(SIG_SETMASK, nullptr, &mask);
  return isHelperName(name.data()) ||
         isHelperMask([&](int signal) { return sigismember(&mask, signal) == 1; });
}

std::vector<pid_t> listThreads() {
  std::vector<pid_t> threads;
  std::error_code error;
  for (std::filesystem::directory_iterator task("/proc/self/task", error), end;
       !error && task != end; task.increment(error))
    threads.push_back(std::stoi(task->path().filename()));
  return error ? std::vector<pid_t>() : threads;
}

std::size_t countProgramsThreads() {
  constexpr unsigned mostListings = 50;
  for (unsigned listings = 1;; ++listings) {
    std::vector<pid_t> threads = listThreads();
    if (threads.empty())
      return SIZE_MAX;
    // The caller may bear the marks of a helper for the moment.
    std::erase(threads, gettid());
    std::vector<Owner> owners(threads.size());
    std::ranges::transform(threads, owners.begin(), ownerOf);
    if (listings == mostListings || !std::ranges::count(owners, Owner::Unclear))
      return 1 + owners.size() - std::ranges::count(owners, Owner::HelperOrEnded);
    nap(1'000'000);
  }
}

bool areOnlyHelpersLeft() {
  std::uint64_t marks = marksEnded;
  std::vector<pid_t> threads = listThreads();
  return !threads.empty() &&
         std::ranges::all_of(
             threads, [](pid_t thread) { return ownerOf(thread) == Owner::HelperOrEnded; }) &&
         listThreads() == threads && marksMade == marks;
}

} // namespace tornado::runtime
