#include "Device/ProcessState.h"

#include "Device/DriverUse.h"
#include "Support/Lazy.h"

#include <algorithm>
#include <array>
#include <clocale>
#include <cstdlib>
#include <cstring>
#include <mutex>

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <sys/auxv.h>
#include <unistd.h>

// Null unless the program has LeakSanitizer.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" __attribute__((weak, visibility("default"))) void __lsan_disable();
extern "C" __attribute__((weak, visibility("default"))) void __lsan_enable();
// NOLINTEND(bugprone-reserved-identifier)

namespace tornado::runtime {

IgnoredLeaks::IgnoredLeaks() {
  if (__lsan_disable)
    __lsan_disable();
}

IgnoredLeaks::~IgnoredLeaks() {
  if (__lsan_enable)
    __lsan_enable();
}
namespace {

/// Overlapping guards share the state that the first one saw, since a later one might see the
/// driver's handlers.
struct SharedState {
  std::mutex mutex;
  unsigned guards = 0;
  std::array<struct sigaction, NSIG> actions{};
  std::string locale;
};

SharedState &sharedState() {
  static constinit Lazy<SharedState> instance;
  return instance.get([] { return SharedState(); });
}

/// Another of the program's threads may have set a handler meanwhile, and that one must stay.
bool isProgramsOwn(const struct sigaction &action) {
  return action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN ||
         isInExecutable(reinterpret_cast<std::uintptr_t>(action.sa_handler));
}

void restoreHandlers(SharedState &state) {
  for (int signal = 1; signal < NSIG; signal++) {
    struct sigaction current{};
    struct sigaction &saved = state.actions[signal];
    if (sigaction(signal, nullptr, &current) != 0 || current.sa_handler == saved.sa_handler)
      continue;
    if (isProgramsOwn(current))
      saved = current;
    else
      sigaction(signal, &saved, nullptr);
  }
}

std::map<std::string, std::string> readEnvironment() {
  std::map<std::string, std::string> variables;
  for (char **entry = environ; entry && *entry; entry++)
    if (char *equals = std::strchr(*entry, '='))
      variables.emplace(std::string(*entry, equals), equals + 1);
  return variables;
}

} // namespace

KeptProcessState::KeptProcessState() {
  pthread_sigmask(SIG_SETMASK, nullptr, &mask);
  sigaltstack(nullptr, &alternateStack);
  SharedState &state = sharedState();
  std::lock_guard lock(state.mutex);
  if (state.guards++ != 0)
    return;
  for (int signal = 1; signal < NSIG; signal++)
    sigaction(signal, nullptr, &state.actions[signal]);
  state.locale = std::setlocale(LC_ALL, nullptr);
}

KeptProcessState::~KeptProcessState() {
  closeBeforeDriverTearDown();
  {
    SharedState &state = sharedState();
    std::lock_guard lock(state.mutex);
    state.guards--;
    restoreHandlers(state);
    if (state.locale != std::setlocale(LC_ALL, nullptr))
      std::setlocale(LC_ALL, state.locale.c_str());
  }
  sigaltstack(&alternateStack, nullptr);
  mark.reset();
  pthread_sigmask(SIG_SETMASK, &mask, nullptr);
}

KeptEnvironment::KeptEnvironment() : saved(readEnvironment()) {}

KeptEnvironment::~KeptEnvironment() {
  for (const auto &[name, value] : readEnvironment()) {
    auto original = saved.find(name);
    if (original == saved.end())
      unsetenv(name.c_str());
    else if (original->second != value)
      setenv(name.c_str(), original->second.c_str(), 1);
  }
}

bool isInExecutable(std::uintptr_t address) {
  auto searchFirstObject = [](dl_phdr_info *object, std::size_t, void *wanted) {
    std::uintptr_t offset = *static_cast<std::uintptr_t *>(wanted) - object->dlpi_addr;
    for (const auto *each = object->dlpi_phdr; each < object->dlpi_phdr + object->dlpi_phnum;
         each++)
      if (each->p_type == PT_LOAD && offset - each->p_vaddr < each->p_memsz)
        return 1;
    return -1;
  };
  return dl_iterate_phdr(searchFirstObject, &address) == 1;
}

bool handlesSignals() {
  for (int signal = 1; signal < NSIG; signal++)
    if (struct sigaction action{}; sigaction(signal, nullptr, &action) == 0 &&
                                   action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN)
      return true;
  return false;
}

bool isInsideDlopen() {
  auto isInLoader = [](void *code) {
    Dl_info object{};
    return dladdr(code, &object) != 0 &&
           reinterpret_cast<std::uintptr_t>(object.dli_fbase) == getauxval(AT_BASE);
  };
  std::array<void *, 256> frames{};
  int depth = backtrace(frames.data(), frames.size());
  // At start-up the loader runs constructors too, but as the outermost caller and without its lock.
  return depth > 0 && !isInLoader(frames[depth - 1]) &&
         std::any_of(frames.begin(), frames.begin() + depth, isInLoader);
}

} // namespace tornado::runtime
