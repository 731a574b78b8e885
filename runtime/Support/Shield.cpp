#include "Support/Shield.h"

#include "Support/SpareStack.h"

#include <atomic>
#include <cerrno>
#include <cfenv>
#include <optional>

#include <pthread.h>

namespace tornado::runtime {
namespace {

#ifdef __x86_64__
/// The runtime's estimates may overflow or divide by zero. The rounding mode stays, because guards
/// compute subscripts as the program will.
class QuietFloats {
public:
  QuietFloats() {
    if (mode().traps)
      __builtin_ia32_ldmxcsr(status | trapMasks);
  }
  ~QuietFloats() {
    if (mode().traps)
      __builtin_ia32_ldmxcsr(status);
  }

  FloatMode mode() const {
    return {(status & rounding) != 0, (status & trapMasks) != trapMasks, (status & flushing) != 0};
  }

private:
  static constexpr unsigned trapMasks = 0x1f80, rounding = 0x6000, flushing = 0x8040;

  unsigned status = __builtin_ia32_stmxcsr();
};
#else
class QuietFloats {
public:
  QuietFloats() { std::feholdexcept(&saved); }
  ~QuietFloats() { std::fesetenv(&saved); }

  FloatMode mode() const { return {std::fegetround() != FE_TONEAREST, traps, flushes()}; }

private:
  bool flushes() const {
#ifdef __aarch64__
    constexpr unsigned flushing = 1 << 24;
    return saved.__fpcr & flushing;
#else
    return false;
#endif
  }

  bool traps = fegetexcept() > 0;
  std::fenv_t saved{};
};
#endif

class NoCancellation {
public:
  NoCancellation() { pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state); }
  /// An asynchronous cancellation that has waited unwinds from here.
  ~NoCancellation() noexcept(false) { pthread_setcancelstate(state, nullptr); }

private:
  int state = PTHREAD_CANCEL_ENABLE;
};

constinit std::atomic<std::uint64_t> heldSignals = 0;

/// It ends last, so that a handler which leaves by `siglongjmp` finds the runtime at rest.
class SignalHold {
public:
  SignalHold() : outer(std::exchange(innermost, this)) { renew(); }
  ~SignalHold() {
    innermost = outer;
    if (saved)
      pthread_sigmask(SIG_SETMASK, &*saved, nullptr);
  }

  void renew() {
    std::uint64_t signals = heldSignals.load(std::memory_order_relaxed);
    if (!signals)
      return;
    sigset_t held{};
    sigemptyset(&held);
    for (int signal = 1; signal < NSIG; ++signal)
      if (signals >> (signal - 1) & 1)
        sigaddset(&held, signal);
    for (int fault : faultSignals)
      sigdelset(&held, fault);
    pthread_sigmask(SIG_BLOCK, &held, saved ? nullptr : &saved.emplace());
  }

  static inline constinit thread_local SignalHold *innermost = nullptr;

private:
  SignalHold *outer;
  std::optional<sigset_t> saved;
};

/// Lies on the program's stack.
struct Shield {
  Shield() : outer(std::exchange(innermost, this)) {}
  ~Shield() {
    innermost = outer;
    errno = programsErrno;
  }

  static inline constinit thread_local Shield *innermost = nullptr;

  Shield *outer;
  int programsErrno = errno;
  CodeOwner owner{CodeOwner::Runtime};
  QuietFloats floats;
};

} // namespace

void callShielded(void (*function)(void *), void *argument) {
  if (CodeOwner::isRuntime())
    return function(argument);
  SignalHold hold;
  NoCancellation uncancelled;
  Shield shield;
  if (shield.outer)
    function(argument);
  else
    callOnSpareStack(function, argument);
}

void holdSignals(std::uint64_t signals) {
  if (heldSignals.exchange(signals) != signals && SignalHold::innermost)
    SignalHold::innermost->renew();
}

std::uintptr_t programsStackPointer() {
  return reinterpret_cast<std::uintptr_t>(Shield::innermost ? Shield::innermost
                                                            : __builtin_frame_address(0));
}

FloatMode programsFloatMode() {
  return Shield::innermost ? Shield::innermost->floats.mode() : QuietFloats().mode();
}

} // namespace tornado::runtime
