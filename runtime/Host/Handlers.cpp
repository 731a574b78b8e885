#include "Host/Handlers.h"

#include "Host/Hooks.h"
#include "Host/Imports.h"
#include "Support/Shield.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <utility>

#include <dlfcn.h>

namespace tornado::runtime {
namespace {

constinit std::array<std::atomic<void (*)()>, NSIG> harmlessHandlers{};
constinit std::atomic<std::size_t> harmlessCount = 0;
constinit std::atomic<bool> mayReachData = false;
thread_local constinit bool areInDoubt = false;

bool isFault(int signal) { return std::ranges::count(faultSignals, signal); }

/// These have handlers for their own ends, and never call the program from one.
bool isOfPlatform(void *handler, int signal) {
  Dl_info owner{};
  if (!dladdr(handler, &owner))
    return false;
  auto defines = [&](const char *symbol) {
    Dl_info definer{};
    return dladdr(dlsym(RTLD_DEFAULT, symbol), &definer) && definer.dli_fbase == owner.dli_fbase;
  };
  auto isOwner = [&](const char *library) { return std::strstr(owner.dli_fname, library); };
  return isFacility(owner.dli_fname) ||
         std::ranges::any_of(std::array{"/libLLVM", "/libpocl.", "/libjvm.", "/libopen-pal.",
                                        "/libucs.", "/libgfortran."},
                             isOwner) ||
         defines("Py_IsInitialized") ||
         (isFault(signal) && defines("__sanitizer_print_stack_trace"));
}

bool mayHandlerReachData(int signal) {
  struct sigaction action{};
  if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler == SIG_DFL ||
      action.sa_handler == SIG_IGN)
    return false;
  // Finding a handler's library is slow, and the answer lasts.
  static constinit std::array<std::atomic<void (*)()>, NSIG> cleared{};
  auto handler = reinterpret_cast<void (*)()>(action.sa_handler);
  if (handler != cleared[signal] &&
      std::ranges::none_of(harmlessHandlers, [&](const auto &own) { return own == handler; }) &&
      !isOfPlatform(reinterpret_cast<void *>(handler), signal))
    return true;
  cleared[signal] = handler;
  return false;
}

} // namespace

void noteHarmlessHandler(void (*handler)()) {
  if (std::size_t slot = harmlessCount++; slot < harmlessHandlers.size())
    harmlessHandlers[slot] = handler;
}

bool handlersMayReachData() { return mayReachData; }

void doubtHandlers() { areInDoubt = true; }

void examineHandlers(bool devicesAreEmpty) {
  if (!(std::exchange(areInDoubt, false) || devicesAreEmpty) || !programsHooks().setsHandlers)
    return;
  std::uint64_t signals = 0;
  for (int signal = 1; signal < NSIG; ++signal)
    signals |= std::uint64_t(mayHandlerReachData(signal)) << (signal - 1);
  mayReachData = signals != 0;
  holdSignals(signals);
}

} // namespace tornado::runtime
