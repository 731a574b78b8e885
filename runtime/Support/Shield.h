// Keeps the runtime's work apart from the thread of the program that asks for it.
#ifndef TORNADO_RUNTIME_SUPPORT_SHIELD_H
#define TORNADO_RUNTIME_SUPPORT_SHIELD_H

#include <array>
#include <csignal>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace tornado::runtime {

/// While it lives, it says whose code the thread runs. Glue that is reached from the runtime's, in
/// an allocator or a signal handler, does nothing.
class CodeOwner {
public:
  enum Owner : bool { Program, Runtime };

  explicit CodeOwner(Owner owner) : outer(std::exchange(current, owner)) {}
  ~CodeOwner() { current = outer; }
  CodeOwner(const CodeOwner &) = delete;
  CodeOwner &operator=(const CodeOwner &) = delete;

  static bool isRuntime() { return current == Runtime; }

private:
  static inline constinit thread_local Owner current = Program;

  Owner outer;
};

void callShielded(void (*function)(void *), void *argument);

/// Runs a job as the runtime's code: on a large stack, with no cancellation and no floating-point
/// traps, and with `errno` kept. All that allocates, computes with reals, or calls the system or a
/// driver needs this. It costs about 20 ns, and no system call.
template <class Job> auto shielded(Job job) {
  if constexpr (std::is_void_v<decltype(job())>) {
    callShielded([](void *given) { (*static_cast<Job *>(given))(); }, static_cast<void *>(&job));
  } else {
    decltype(job()) result{};
    shielded([&] { result = job(); });
    return result;
  }
}

/// These cannot wait.
constexpr std::array faultSignals{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGSYS};

/// From now on these signals wait for the end of each shielded job, the present one included. The
/// first has the lowest bit.
void holdSignals(std::uint64_t signals);

/// An address on the program's stack, below all of its frames.
std::uintptr_t programsStackPointer();

/// Where the program has left the default floating-point environment.
struct FloatMode {
  bool roundsOtherwise = false, traps = false, flushesSubnormals = false;
};

/// For a shielded job.
FloatMode programsFloatMode();

} // namespace tornado::runtime

#endif
