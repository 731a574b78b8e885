#include "Guards/Frame.h"

#include "Host/Mappings.h"

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" __attribute__((weak, visibility("default"))) void *__asan_get_current_fake_stack();
extern "C" __attribute__((weak, visibility("default"))) void *
__asan_addr_is_in_fake_stack(void *, void *, void **, void **);
// NOLINTEND(bugprone-reserved-identifier)

namespace tornado::runtime {

bool Frame::covers(ByteRange bytes) const {
  auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  if (!overlap(bytes, {here, stackTop}) &&
      !(__asan_addr_is_in_fake_stack &&
        __asan_addr_is_in_fake_stack(__asan_get_current_fake_stack(), pointerTo(bytes), nullptr,
                                     nullptr)))
    return true;
  for (const tornado_life *life = shared->lives; life; life = life->previous)
    if (contains(bytesOf(life->variable.address, life->variable.size), bytes))
      return true;
  return false;
}

} // namespace tornado::runtime
