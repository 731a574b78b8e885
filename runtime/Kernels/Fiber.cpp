#include "Kernels/Fiber.h"

#include "Support/Messages.h"

#include <sys/mman.h>

namespace tornado::runtime {
namespace {

/// Only the pages that are used take memory. Nothing may touch those below the stack.
constexpr std::size_t fiberStackBytes = std::size_t(1) << 20, fiberFenceBytes = std::size_t(1)
                                                                                << 20;

std::byte *mapStack() {
  void *memory = mmap(nullptr, fiberFenceBytes + fiberStackBytes, PROT_NONE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (memory == MAP_FAILED || mprotect(static_cast<std::byte *>(memory) + fiberFenceBytes,
                                       fiberStackBytes, PROT_READ | PROT_WRITE) != 0)
    fatal("there is no memory for the stacks of a group's work-items; use a smaller group");
  return static_cast<std::byte *>(memory);
}

} // namespace

Fiber::Fiber() : memory(mapStack()) { getcontext(&own); }

Fiber::~Fiber() { munmap(memory, fiberFenceBytes + fiberStackBytes); }

void Fiber::prepare(void (*function)()) {
  own.uc_stack = {memory + fiberFenceBytes, 0, fiberStackBytes};
  own.uc_link = &caller;
  makecontext(&own, function, 0);
}

void Fiber::resume() { swapcontext(&caller, &own); }

void Fiber::pause() { swapcontext(&own, &caller); }

} // namespace tornado::runtime
