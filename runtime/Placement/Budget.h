// Estimates are wrong for some programs, so this bounds what they can cost. It reads no clock.
#ifndef TORNADO_RUNTIME_PLACEMENT_BUDGET_H
#define TORNADO_RUNTIME_PLACEMENT_BUDGET_H

namespace tornado::runtime {

class Budget {
public:
  /// In seconds, since the process began.
  struct Books {
    double elapsed = 0;
    /// The program's time in launches and guards, and what the host would have taken for the loops
    /// that the device ran.
    double spent = 0, spared = 0;
    /// What it took to send the data that the device still has. That may yet pay.
    double invested = 0;
  };

  /// Whether all loops have to stay on the host. Once that holds, it does so until the program has
  /// run long enough to afford as much again.
  bool isExhausted(const Books &books) {
    constexpr double share = 0.05, leastAllowance = 0.1;
    double allowance = leastAllowance + share * books.elapsed, loss = books.spent - books.spared;
    wasExhausted = wasExhausted ? loss > allowance / 2 : loss - books.invested > allowance;
    return wasExhausted;
  }

  /// Whether another loop may get a kernel, after the program has `waited` so long for a driver
  /// that was meant to work in the background. The share is larger, since later runs get those
  /// kernels too.
  static bool allowsSetUp(const Books &books, double waited) {
    constexpr double share = 0.25, leastAllowance = 0.3;
    return waited + books.spent - books.spared <= leastAllowance + share * books.elapsed;
  }

private:
  bool wasExhausted = false;
};

} // namespace tornado::runtime

#endif
