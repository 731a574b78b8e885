#ifndef TORNADO_RUNTIME_DEVICE_HIDDENCHILDREN_H
#define TORNADO_RUNTIME_DEVICE_HIDDENCHILDREN_H

namespace tornado::runtime {

/// Lets a driver run a linker and wait for it, whatever the program does with SIGCHLD, and keeps
/// the program from hearing of that child. What its own children do meanwhile takes effect
/// afterwards.
class HiddenChildren {
public:
  HiddenChildren();
  ~HiddenChildren();
  HiddenChildren(const HiddenChildren &) = delete;
  HiddenChildren &operator=(const HiddenChildren &) = delete;
};

} // namespace tornado::runtime

#endif
