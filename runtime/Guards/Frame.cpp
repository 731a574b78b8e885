#include "Guards/Frame.h"

#include "Host/Cancellation.h"
#include "Host/Handlers.h"
#include "Host/Hooks.h"
#include "Host/Mappings.h"
#include "Support/Lazy.h"
#include "tornado/Bundle/Format.h"

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" __attribute__((weak, visibility("default"))) void *__asan_get_current_fake_stack();
extern "C" __attribute__((weak, visibility("default"))) void *
__asan_addr_is_in_fake_stack(void *, void *, void **, void **);
// NOLINTEND(bugprone-reserved-identifier)

namespace tornado::runtime {

bool Frame::covers(ByteRange bytes) const {
  // In a task schedule, the program says when data moves.
  if (!owner->task &&
      (mayCleanUpUnseen() || handlersMayReachData() || owner->workspace->residency.isShared(bytes)))
    return false;
  if (!overlap(bytes, {programsStackPointer(), stackTop}) &&
      !(__asan_addr_is_in_fake_stack &&
        __asan_addr_is_in_fake_stack(__asan_get_current_fake_stack(), pointerTo(bytes), nullptr,
                                     nullptr)))
    return true;
  for (const tornado_life *life = shared().lives; life; life = life->previous)
    if (contains(bytesOf(life->variable.address, life->variable.size), bytes))
      return true;
  return false;
}

bool Frame::leavesToCaller(ByteRange variable) const {
  std::uintptr_t own = reinterpret_cast<std::uintptr_t>(this);
  return reachOfLocals != UINT32_MAX && variable.begin >= own + reachOfLocals &&
         contains(threadsStack(), {own, variable.end}) && !mayBeUnwinding();
}

const GuardedCaller &enterAsCallee(tornado_frame &frame) {
  // To the guards, all of them are one function that has no statements.
  struct Unit {
    std::string text = bundle::write({{}, {{"<library>", 0, 0, 0, {}}}});
    tornado_unit unit{text.data(), text.size(), nullptr, nullptr};
  };
  static constinit Lazy<Unit> callees;
  tornado_unit &unit = callees.get([] { return Unit(); }).unit;
  enter(frame, unit, findFunction(unit, 0, 0), reinterpret_cast<std::uintptr_t>(&frame));
  return Frame::of(frame);
}

} // namespace tornado::runtime
