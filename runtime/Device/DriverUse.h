#ifndef TORNADO_RUNTIME_DEVICE_DRIVERUSE_H
#define TORNADO_RUNTIME_DEVICE_DRIVERUSE_H

namespace tornado::runtime {

/// A thread's permission to call OpenCL. The process does not exit while another thread has one.
class DriverUse {
public:
  DriverUse();
  ~DriverUse();
  DriverUse(const DriverUse &) = delete;
  DriverUse &operator=(const DriverUse &) = delete;

  bool granted() const { return refusal == nullptr; }
  const char *whyRefused() const { return refusal; }

private:
  const char *refusal = nullptr;
};

/// Whether another thread is ending the process, and has shut this one out of OpenCL.
bool anotherThreadIsExiting();

/// Names a wait for work that another thread has yet to give to a driver.
void finishBeforeExit(void (*finish)());

/// Names a library's function that frees its kernels, to be called at exit while the driver is
/// whole.
void releaseBeforeExit(int (*release)());

/// For a thread that is about to exit the process.
void closeIfOthersAreUsing();

/// Exit handlers run in reverse order, so call this after anything that may have made the driver
/// register its own.
void closeBeforeDriverTearDown();

} // namespace tornado::runtime

#endif
