#ifndef TORNADO_RUNTIME_RESIDENCY_REPLICA_H
#define TORNADO_RUNTIME_RESIDENCY_REPLICA_H

#include "Host/FileStamp.h"
#include "Residency/IntervalSet.h"
#include "Residency/Journal.h"

#include <functional>

namespace tornado::runtime {

/// One device's copy of a range of the host's memory.
///
/// The bytes that kernels did not write may be another thread's. Where that can be so, and it is
/// not known which bytes a kernel writes, a twin keeps what the device was given, and only those
/// that differ from it are stored to the host.
class Replica {
public:
  /// Covers `span` and may grow to `room`, placed so that the address `lineStart` is at the start
  /// of a line of memory.
  Replica(Device &device, Queue &queue, ByteRange span, ByteRange room, std::uintptr_t lineStart,
          std::string name);
  ~Replica();
  Replica(const Replica &) = delete;
  Replica &operator=(const Replica &) = delete;

  /// The memory that all threads' replicas take on a device.
  static std::uint64_t bytesOn(const Device &device);

  const Buffer &buffer() const { return *memory; }
  std::size_t bufferBytes() const { return sizeOf(covered); }
  ByteRange room() const { return covered; }
  std::int64_t offsetOf(std::uintptr_t address) const {
    return std::int64_t(address - covered.begin);
  }

  /// Takes over the contents of a replica that lies within this one.
  void absorb(Replica &other, Queue &queue);
  /// Copies from the host what the device lacks. Those of `toTwin` get a twin, unless they are
  /// dirty. Returns whether anything changed.
  bool supply(const IntervalSet &needed, const IntervalSet &toTwin, Queue &queue,
              const Cause &cause);
  /// Stores the dirty ones among these bytes to the host. Returns whether there were any.
  bool writeBack(const IntervalSet &bytes, const Cause &cause);
  /// Returns whether any of the bytes were valid.
  bool invalidate(const IntervalSet &bytes);
  /// For a replica that has no valid bytes, before the host may do anything to its memory.
  void forgetHost();

  /// The valid bytes that a kernel is sure to have read or written.
  IntervalSet certainlyUsed() const { return stable | (dirty - twinned); }

  /// Tells the profile how much of the buffer has been used.
  void countData();

  /// Makes the queue wait for the others' work that conflicts with a use.
  void order(Queue &queue, bool writes);
  /// The steps of the plan that such a use must follow.
  std::vector<Step> stepsBefore(bool writes) const;
  void noteStep(Step step, bool writes);

  Device &device;
  const std::string name;
  /// None of its bytes was sent before this time.
  FileStamp::Time madeAt = FileStamp::now();
  /// What is current here; what of that the host lacks; and what of the rest no other thread can
  /// have changed on the host, because this one has used it.
  IntervalSet valid, dirty, stable;
  /// What was sent although it may lie in no object.
  IntervalSet unowned;
  /// What has been found readable on the host. Code that could change that ends the replica.
  IntervalSet probed;
  std::uint64_t lastUse = 0;
  /// In either direction, since it was last taken.
  std::size_t bytesCopied = 0;
  Account lastWriter;

private:
  std::byte *twinOf(std::uintptr_t address);
  void copyParts(std::span<const CopyPart> parts, Queue &queue, Copy &copy);
  void send(const IntervalSet &bytes,
            const std::function<const std::byte *(std::uintptr_t)> &source, Queue &queue,
            Copy &copy);
  void fetch(const IntervalSet &bytes, bool storesChangesOnly, Queue &queue, Copy &copy);

  /// The host's addresses of the buffer's bytes.
  ByteRange covered;
  std::unique_ptr<Buffer> memory;
  std::unique_ptr<std::byte[]> twin;
  IntervalSet twinned;
  std::int64_t bytesCounted = 0;
  Queue *writer;
  std::vector<Queue *> readers;
  Step writeStep = 0;
  std::vector<Step> readSteps;
};

/// Is told of the calls of `storeChanges` on its thread, while an Observation lives.
class StoreObserver {
public:
  virtual void stored(ByteRange to, const std::byte *original, const std::byte *changed) = 0;

protected:
  struct Observation {
    explicit Observation(StoreObserver &observer);
    ~Observation();
  };

  ~StoreObserver() = default;
};

/// Stores the bytes in which `changed` differs from `original`.
void storeChanges(ByteRange to, const std::byte *original, const std::byte *changed);

} // namespace tornado::runtime

#endif
