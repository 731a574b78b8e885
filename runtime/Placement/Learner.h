// What all threads of the process have learned about placement, and its way into the history.
#ifndef TORNADO_RUNTIME_PLACEMENT_LEARNER_H
#define TORNADO_RUNTIME_PLACEMENT_LEARNER_H

#include "Placement/Forecast.h"
#include "Placement/Strategy.h"
#include "Support/ForkSafeMutex.h"
#include "Support/Overhead.h"

#include <mutex>

namespace tornado::runtime {

inline bool isMeasuring() { return settings().measuresPlacement; }

/// The process's strategy. Holds its lock.
class SharedStrategy {
public:
  SharedStrategy();
  Strategy *operator->() const { return &strategy; }
  Budget::Books books() const { return strategy.booksAt(secondsNow(), Overhead::secondsSpent()); }

private:
  Strategy &strategy;
  std::lock_guard<ForkSafeMutex> lock;
};

/// Tells the strategy what a time loop is going to save, or the most that it can.
void sampleProgress(tornado_progress &progress, std::span<const double> operands,
                    bool mayEndSooner);

/// Long runs get killed, so what they have learned is stored as they go, and not only at exit.
void storeHistoryIfDue(double now);

} // namespace tornado::runtime

#endif
