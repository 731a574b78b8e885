// Estimates are wrong for some programs, so this bounds what they can cost. It reads no clock.
#ifndef TORNADO_RUNTIME_PLACEMENT_BUDGET_H
#define TORNADO_RUNTIME_PLACEMENT_BUDGET_H

#include <algorithm>

namespace tornado::runtime {

class Budget {
public:
  /// In seconds, since the process began.
  struct Books {
    double elapsed = 0;
    /// What Tornado has cost the program apart from set-up, and what the host would have taken for
    /// the loops that the device ran.
    double spent = 0, spared = 0;
    /// What it took to send the data that the device still has. That may yet pay.
    double invested = 0;
    /// What the device saved when the same command line last ran.
    double foreseen = 0;
    /// What the host and the device were expected to take for the device's runs when each was
    /// launched. Later measurements revise `spared`, and leave these alone.
    double expectedOfHost = 0, expectedOfDevice = 0;
  };

  bool isOverdrawn(const Books &books) const {
    return lossOf(books) - books.invested > allowanceOf(books);
  }

  /// A time loop moves loop by loop, and until the last has moved, its data goes to and fro. That
  /// says nothing of the steps to come. But it may at most double what the `builds` have cost, for
  /// which it had to wait.
  void writeOffMove(const Books &books, double builds) {
    writtenOff = std::max(writtenOff, std::min(books.spent - books.spared, builds));
  }

  /// Whether all loops have to stay on the host. Once that holds, it does so until the program has
  /// run long enough to afford as much again.
  bool isExhausted(const Books &books) {
    // A launch is credited at once, and the wait for it may come much later.
    bestLead = std::max(bestLead, leadOf(books) - books.expectedOfDevice);
    double loss = lossOf(books);
    mostInvested = std::max(mostInvested, books.invested);
    wasExhausted = wasExhausted ? loss > allowanceOf(books) / 2 : isOverdrawn(books);
    hasFailed = (hasFailed || wasExhausted) && netLossOf(books) > mostInvested;
    return wasExhausted;
  }

  /// Whether it has been exhausted by more than first copies, and the device has not made that up.
  bool showsFailure() const { return hasFailed; }

  /// Whether another loop may get a kernel, after the program has `waited` so long for first plans,
  /// and for a driver that was meant to work in the background. The share is larger, since those
  /// costs do not come again.
  static bool allowsSetUp(const Books &books, double waited) {
    constexpr double share = 0.25, leastAllowance = 0.3;
    return waited + books.spent - books.spared <=
           leastAllowance + share * (books.elapsed + books.foreseen);
  }

private:
  static double leadOf(const Books &books) { return books.expectedOfHost - books.spent; }

  double netLossOf(const Books &books) const { return books.spent - books.spared - writtenOff; }

  /// What one part of a program has saved covers only a share of what a later part loses. Otherwise
  /// that could lose all of it, and more if the saving was overestimated.
  double lossOf(const Books &books) const {
    constexpr double share = 0.1, leastCover = 1;
    double cover = std::max(leastCover, share * bestLead);
    if (bestLead <= cover)
      return netLossOf(books);
    return std::max(netLossOf(books), bestLead - leadOf(books) - cover - writtenOff);
  }

  static double allowanceOf(const Books &books) {
    constexpr double share = 0.05, leastAllowance = 0.1;
    return leastAllowance + share * (books.elapsed + books.foreseen);
  }

  bool wasExhausted = false, hasFailed = false;
  double mostInvested = 0, writtenOff = 0, bestLead = 0;
};

} // namespace tornado::runtime

#endif
