#include "Checks/PageTrap.h"

#include "Support/ForkSafeMutex.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <utility>

#include <pthread.h>
#include <sys/mman.h>

namespace tornado::runtime {

/// A free slot keeps its range, for a fault that another thread has taken but not yet handled.
struct PageTrap::Slot {
  std::atomic<bool> isTaken = false, isOwn = false;
  std::atomic<std::uintptr_t> begin = 0, end = 0, touched = 0;
  std::atomic<pthread_t> owner{};

  void open() const {
    auto *pages = reinterpret_cast<void *>(begin.load());
    if (mprotect(pages, end - begin, PROT_READ | PROT_WRITE) != 0)
      mprotect(pages, end - begin, PROT_READ);
  }
};

namespace {

constinit std::array<PageTrap::Slot, 256> slots{};
struct sigaction programsAction;
/// Each thread may have faulted before the pages were opened. A fault that recurs is not a trap's.
constexpr unsigned mostRetries = 4096;
constinit std::atomic<unsigned> retries = 0;

bool springTrap(std::uintptr_t address) {
  bool isKnown = false, isFirst = false;
  for (PageTrap::Slot &slot : slots) {
    if (address < slot.begin || address >= slot.end)
      continue;
    isKnown = true;
    if (!slot.isTaken)
      continue;
    if (std::uintptr_t none = 0; slot.touched.compare_exchange_strong(none, address)) {
      slot.isOwn = pthread_equal(slot.owner, pthread_self()) != 0;
      isFirst = true;
    }
    slot.open();
  }
  return isFirst || (isKnown && ++retries < mostRetries);
}

void onFault(int signal, siginfo_t *info, void *context) {
  int savedErrno = errno;
  bool isTrap =
      info->si_code == SEGV_ACCERR && springTrap(reinterpret_cast<std::uintptr_t>(info->si_addr));
  errno = savedErrno;
  if (isTrap)
    return;
  if (programsAction.sa_flags & SA_SIGINFO) {
    programsAction.sa_sigaction(signal, info, context);
  } else if (programsAction.sa_handler != SIG_DFL && programsAction.sa_handler != SIG_IGN) {
    programsAction.sa_handler(signal);
  } else {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
}

/// The program or a driver may have put in a handler of its own since the last time.
void handleFaults() {
  static constinit ForkSafeMutex mutex;
  std::lock_guard lock(mutex);
  struct sigaction action{};
  sigaction(SIGSEGV, nullptr, &action);
  if (action.sa_sigaction == onFault)
    return;
  programsAction = std::exchange(action, {});
  action.sa_sigaction = onFault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  sigaction(SIGSEGV, &action, nullptr);
}

} // namespace

std::unique_ptr<PageTrap> PageTrap::set(ByteRange pages) {
  handleFaults();
  for (Slot &slot : slots) {
    if (slot.isTaken.exchange(true))
      continue;
    slot.end = slot.touched = retries = 0;
    slot.owner = pthread_self();
    slot.begin = pages.begin;
    slot.end = pages.end;
    auto trap = std::make_unique<PageTrap>(slot);
    if (mprotect(reinterpret_cast<void *>(pages.begin), pages.end - pages.begin, PROT_NONE) != 0)
      break;
    return trap;
  }
  return nullptr;
}

PageTrap::~PageTrap() {
  slot.open();
  slot.isTaken = false;
}

std::optional<PageTrap::Access> PageTrap::firstAccess() const {
  return slot.touched ? std::optional(Access{slot.touched, slot.isOwn}) : std::nullopt;
}

} // namespace tornado::runtime
