#ifndef TORNADO_RUNTIME_GUARDS_FRAME_H
#define TORNADO_RUNTIME_GUARDS_FRAME_H

#include "Guards/Thread.h"

namespace tornado::runtime {

/// The runtime's part of a `tornado_frame`.
struct Frame final : GuardedCaller {
  static Frame &of(tornado_frame &frame) {
    return *std::launder(reinterpret_cast<Frame *>(frame.state));
  }

  /// Temporaries on the stack end without a word, and unguarded code reuses their memory.
  bool covers(ByteRange bytes) const override;

  /// Whether a variable that the function returns was made in its caller's place, and so lives on.
  bool leavesToCaller(ByteRange variable) const;

  /// The part that glue sees too.
  tornado_frame &shared() const {
    return *reinterpret_cast<tornado_frame *>(reinterpret_cast<std::uintptr_t>(this) -
                                              offsetof(tornado_frame, state));
  }

  tornado_unit *unit = nullptr;
  /// Null for an instantiation that the compiler did not see, in which nothing stays on a device.
  const bundle::GuardedFunction *function = nullptr;
  /// Above the locals of the outermost guarded function.
  std::uintptr_t stackTop = 0;
  /// How far this function's locals may reach above its frame.
  std::uint32_t reachOfLocals = UINT32_MAX;
  std::uint32_t firstTouch = 0;
  Token received;
  Thread *owner = nullptr;
};
// Programs of another release have frames of this size too, and must get as far as their warning.
static_assert(sizeof(Frame) <= sizeof(tornado_frame::state));

/// Sets the frame up, with the token that the calling thread holds.
void enter(tornado_frame &shared, tornado_unit &unit, const bundle::GuardedFunction *function,
           std::uintptr_t stackTop);

/// The frame, after its entry if glue has put that off.
Frame &entered(tornado_frame &shared);

/// As `enter`, for a function of the runtime's own that takes over data as guarded functions do. It
/// ends with `tornado_leave`, and its frame lies on the program's stack.
const GuardedCaller &enterAsCallee(tornado_frame &frame);

} // namespace tornado::runtime

#endif
