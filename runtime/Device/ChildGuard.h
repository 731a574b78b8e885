#ifndef TORNADO_RUNTIME_DEVICE_CHILDGUARD_H
#define TORNADO_RUNTIME_DEVICE_CHILDGUARD_H

namespace tornado::runtime {

/// Lets a driver run a linker and wait for it, whatever the program does with SIGCHLD, and keeps
/// the program from hearing of that child. What its own children do meanwhile takes effect
/// afterwards.
class ChildGuard {
public:
  ChildGuard();
  ~ChildGuard();
  ChildGuard(const ChildGuard &) = delete;
  ChildGuard &operator=(const ChildGuard &) = delete;
};

} // namespace tornado::runtime

#endif
