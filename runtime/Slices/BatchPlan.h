// Cuts a loop whose data does not fit a device into slices whose data does.
#ifndef TORNADO_RUNTIME_SLICES_BATCHPLAN_H
#define TORNADO_RUNTIME_SLICES_BATCHPLAN_H

#include "Slices/Slicer.h"

#include <deque>

namespace tornado::runtime {

/// A device, and the part of a loop's iterations that it is to take.
struct Partner {
  Device *device = nullptr;
  double fraction = 1;
};

/// Making it touches no device, so every reason against batches is found before anything changes.
class BatchPlan {
public:
  struct Batch {
    Plan plan;
    std::size_t worker;
  };

  /// Where batches have to run in order, `first` takes them all. Throws Fallback.
  BatchPlan(const Slicer &slicer, Device &first, std::span<const Partner> offered);

  /// Null for a segment that comes and goes with its batch.
  const Segment *heldAround(const Segment &segment) const;
  std::string describe() const;

  /// What all batches need stays on the devices from the first to the last.
  std::vector<Segment> held;
  /// A worker runs one batch at a time. Those of a device overlap their copies and their kernels.
  std::vector<Device *> workers;
  std::deque<Batch> batches;
  /// Whether kernels must run one after the other, because they write what is held.
  bool takesTurns = false;
  bool mayBeUndone = false;
  /// Whether the host can still run all of the loop after some batches have stored their output.
  bool isRepeatable = true;

private:
  void chooseHeld();
  bool readsWhatIsStored() const;
  /// Returns why it cannot be done with so many workers on each device.
  std::optional<std::string> cut(std::span<const Partner> partners, unsigned workersOfDevice);
  void cutForOverlap(std::span<const Partner> partners);
  void addBatch(Footprint footprint, Evaluator &evaluator, std::size_t worker);
  std::optional<std::string> findConflict() const;
  [[noreturn]] void refuse(const std::string &reason) const;

  const Slicer &slicer;
  const Plan &whole;
  Demands demands;
  IntervalSet heldBytes;
};

} // namespace tornado::runtime

#endif
