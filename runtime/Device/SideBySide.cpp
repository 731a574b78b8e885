#include "Device/SideBySide.h"

#include "Device/Device.h"
#include "Device/ProcessState.h"
#include "Support/Shield.h"

#include <latch>
#include <mutex>
#include <thread>

namespace tornado::runtime {

void runSideBySide(std::size_t count, const std::function<void(std::size_t)> &job) {
  std::mutex mutex;
  std::exception_ptr error;
  auto attempt = [&](std::size_t number) {
    try {
      job(number);
    } catch (const DeviceError &) {
      std::lock_guard lock(mutex);
      error = std::current_exception();
    } catch (...) {
      std::lock_guard lock(mutex);
      error = error ? error : std::current_exception();
    }
  };

  // Jobs may wait for each other, so either all run or none does.
  std::latch start(1);
  bool allExist = false;
  std::vector<std::jthread> threads;
  try {
    HelperMark mark;
    for (std::size_t number = 1; number < count; ++number)
      threads.emplace_back([&, number] {
        start.wait();
        if (allExist)
          shielded([&] { attempt(number); });
      });
  } catch (...) {
    start.count_down();
    throw;
  }
  allExist = true;
  start.count_down();
  attempt(0);
  threads.clear();
  if (error)
    std::rethrow_exception(error);
}

} // namespace tornado::runtime
