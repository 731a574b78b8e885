#ifndef TORNADO_RUNTIME_SUPPORT_STOPWATCH_H
#define TORNADO_RUNTIME_SUPPORT_STOPWATCH_H

#include <chrono>

namespace tornado::runtime {

class Stopwatch {
public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start).count(); }

private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start = Clock::now();
};

} // namespace tornado::runtime

#endif
