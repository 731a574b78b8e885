#ifndef TORNADO_RUNTIME_LIBRARIES_ROUTINE_H
#define TORNADO_RUNTIME_LIBRARIES_ROUTINE_H

#include "Libraries/Layout.h"

namespace tornado::runtime {

/// Work that a tuned library can do on a device, with its sizes but without its addresses.
class Routine {
public:
  /// The device, its queue, and whom the time is charged to.
  struct Venue {
    const DeviceInfo &device;
    Queue &queue;
    Account account;
  };

  /// Those that are only read, and last the one that is written.
  virtual std::span<const Layout> operands() const = 0;
  /// Whether the written operand's old values count.
  virtual bool readsResult() const = 0;
  virtual double operations() const = 0;

  /// Routines of one family share what the library builds. Those that also have one shape take
  /// about the same time for each operation.
  virtual std::string family() const = 0;
  virtual std::string shape() const = 0;

  /// Throws Fallback if no library does this. It starts nothing.
  virtual void checkSizes() const = 0;
  /// Loads the library, and builds what it can without the data. Throws Fallback and DeviceError.
  virtual void prepare(const Venue &venue) const = 0;
  /// Returns whether the call's time is typical, which it is not if kernels were built. If this
  /// throws Fallback, all that the routine reads is as it was. Also throws DeviceError.
  virtual bool enqueue(const Venue &venue, std::span<const Placed> places) const = 0;

protected:
  ~Routine() = default;
};

} // namespace tornado::runtime

#endif
