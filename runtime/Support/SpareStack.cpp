#include "Support/SpareStack.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstddef>
#include <cstdint>

#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>

/// Null unless the program has AddressSanitizer.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" __attribute__((weak, visibility("default"))) void __asan_handle_no_return();

/// Unlike `swapcontext`, it makes no system call, and exceptions and backtraces pass through it.
extern "C" __attribute__((visibility("hidden"))) void
tornadoCallOnStack(void *argument, void (*function)(void *), void *top);

#define TORNADO_DEFINE_CALL(instructions)                                                          \
  __asm__(".pushsection .text\n.p2align 4\n.globl tornadoCallOnStack\n"                            \
          ".hidden tornadoCallOnStack\n.type tornadoCallOnStack, %function\n"                      \
          "tornadoCallOnStack:\n.cfi_startproc\n" instructions ".cfi_endproc\n"                    \
          ".size tornadoCallOnStack, . - tornadoCallOnStack\n.popsection")

#if defined(__x86_64__)
TORNADO_DEFINE_CALL(R"(
  push %rbp
  .cfi_def_cfa_offset 16
  .cfi_offset %rbp, -16
  mov %rsp, %rbp
  .cfi_def_cfa_register %rbp
  mov %rdx, %rsp
  call *%rsi
  leave
  .cfi_def_cfa %rsp, 8
  ret
)");
#elif defined(__aarch64__)
TORNADO_DEFINE_CALL(R"(
  stp x29, x30, [sp, -16]!
  mov x29, sp
  .cfi_def_cfa x29, 16
  .cfi_offset x29, -16
  .cfi_offset x30, -8
  mov sp, x2
  blr x1
  mov sp, x29
  ldp x29, x30, [sp], 16
  .cfi_def_cfa sp, 0
  .cfi_restore x29
  .cfi_restore x30
  ret
)");
#else
void tornadoCallOnStack(void *argument, void (*function)(void *), void *) { function(argument); }
#endif

namespace tornado::runtime {
namespace {

struct SpareStack {
  std::byte *memory = nullptr;
  std::size_t bytes = 0;
  /// Pages from which calls have come, and that were no part of the alternate signal stack.
  std::array<std::uintptr_t, 16> ordinaryPages{};
};

constinit thread_local SpareStack spareStack;

/// Only the pages that are used take memory, but a limit counts them all. No driver starts under a
/// tight one.
std::size_t spareStackBytes() {
  constexpr rlim_t tightLimit = rlim_t(4) << 30;
  rlimit addresses{}, data{};
  getrlimit(RLIMIT_AS, &addresses);
  getrlimit(RLIMIT_DATA, &data);
  return std::min(addresses.rlim_cur, data.rlim_cur) < tightLimit ? 1 << 20 : 8 << 20;
}

bool mapSpareStack() {
  static constinit pthread_key_t key{};
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, [] {
    pthread_key_create(&key, [](void *) {
      munmap(spareStack.memory, spareStack.bytes);
      spareStack.memory = nullptr;
    });
  });
  constexpr std::size_t fenceBytes = 64 << 10;
  std::size_t bytes = spareStackBytes();
  void *memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (memory == MAP_FAILED)
    return false;
  mprotect(memory, fenceBytes, PROT_NONE);
  spareStack.memory = static_cast<std::byte *>(memory);
  spareStack.bytes = bytes;
  pthread_setspecific(key, memory);
  return true;
}

bool isOnSignalStack() {
  constexpr unsigned pageBits = 12;
  std::uintptr_t page = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) >> pageBits;
  std::uintptr_t &known = spareStack.ordinaryPages[page % spareStack.ordinaryPages.size()];
  if (known == page)
    return false;
  if (stack_t alternate{}; sigaltstack(nullptr, &alternate) == 0 && alternate.ss_flags & SS_ONSTACK)
    return true;
  known = page;
  return false;
}

/// Linux would take the signal stack to be free, and put the next handler over the one that runs.
__attribute__((noinline)) void callWithoutSignals(void (*function)(void *), void *argument,
                                                  void *top) {
  struct Mask {
    ~Mask() { pthread_sigmask(SIG_SETMASK, &saved, nullptr); }
    sigset_t saved{};
  } mask;
  sigset_t all{};
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &mask.saved);
  tornadoCallOnStack(argument, function, top);
}

} // namespace

void callOnSpareStack(void (*function)(void *), void *argument) {
  // AddressSanitizer keeps track of each thread's stack, and complains of any other.
  if (__asan_handle_no_return || (!spareStack.memory && !mapSpareStack()))
    return function(argument);
  // `syscall` reads an argument from above its frame, whether it was given one or not.
  constexpr std::size_t headroom = 64;
  void *top = spareStack.memory + spareStack.bytes - headroom;
  if (isOnSignalStack())
    callWithoutSignals(function, argument, top);
  else
    tornadoCallOnStack(argument, function, top);
}

} // namespace tornado::runtime
