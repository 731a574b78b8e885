// Drivers change state that belongs to the program. These put it back.
#ifndef TORNADO_RUNTIME_DEVICE_PROCESSSTATE_H
#define TORNADO_RUNTIME_DEVICE_PROCESSSTATE_H

#include "Device/HelperThreads.h"
#include "Device/HiddenChildren.h"
#include "Support/Overhead.h"

#include <cfenv>
#include <csignal>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace tornado::runtime {

class Uncopyable {
public:
  Uncopyable() = default;
  Uncopyable(const Uncopyable &) = delete;
  Uncopyable &operator=(const Uncopyable &) = delete;
};

/// Gives the driver, and threads that it starts, the default floating-point environment.
class DefaultFloats : Uncopyable {
public:
  DefaultFloats() {
    std::fegetenv(&saved);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultFloats() { std::fesetenv(&saved); }

private:
  std::fenv_t saved{};
};

#ifdef __x86_64__
/// For queueing, which uses no x87 instructions, whose state is most of what DefaultFloats costs.
class QuickDefaultFloats : Uncopyable {
public:
  QuickDefaultFloats() {
    constexpr unsigned raisedFlags = 0x3f, usualControl = 0x1f80;
    if ((status & ~raisedFlags) != usualControl)
      whole.emplace();
  }
  ~QuickDefaultFloats() { __builtin_ia32_ldmxcsr(status); }

private:
  unsigned status = __builtin_ia32_stmxcsr();
  std::optional<DefaultFloats> whole;
};
#else
using QuickDefaultFloats = DefaultFloats;
#endif

/// Keeps LeakSanitizer from failing the program over what a driver's compiler leaks.
class IgnoredLeaks : Uncopyable {
public:
  IgnoredLeaks();
  ~IgnoredLeaks();
};

/// For calls that may start a driver or its compiler: restores signal handlers, the signal mask,
/// the alternate stack and the locale, and keeps our exit handler ahead of the driver's.
class KeptProcessState : Uncopyable {
public:
  KeptProcessState();
  ~KeptProcessState();

  /// Holds back asynchronous signals until the program's handlers are back. Threads that the driver
  /// starts meanwhile are helpers.
  void deferSignals() { mark.emplace(); }

private:
  SetUpWait setUp;
  HiddenChildren children;
  std::optional<HelperMark> mark;
  DefaultFloats floats;
  IgnoredLeaks leaks;
  sigset_t mask{};
  stack_t alternateStack{};
};

/// Undoes changes to environment variables, which the program's children would inherit.
class KeptEnvironment : Uncopyable {
public:
  KeptEnvironment();
  ~KeptEnvironment();

private:
  std::map<std::string, std::string> saved;
};

bool isInExecutable(std::uintptr_t address);

/// Whether the process has a handler for any signal.
bool handlesSignals();

/// Whether this thread is running a library's constructors or destructors for dlopen or dlclose,
/// and so holds the dynamic loader's lock. Slow.
bool isInsideDlopen();

} // namespace tornado::runtime

#endif
