// Whether arrays earn their copies.
//
// A copy seldom pays for one loop, and often does for the loops that follow. So the copies are
// charged to the array, and the time that its loops save is credited to it. While an array is
// trusted, loops go to the device as if its copies were free. It gains that trust once its loops
// would have saved as much as moving it costs, and loses it when it falls too far into debt.
//
// A time loop has to move as a whole. So what trusted arrays earn beyond their needs is a surplus,
// which buys trust for the arrays that loops use together with them. What they save also carries
// the small loops among them, which lose a little by each launch, and would cost more if they split
// the time loop.
#ifndef TORNADO_RUNTIME_PLACEMENT_LEDGER_H
#define TORNADO_RUNTIME_PLACEMENT_LEDGER_H

#include "Footprint/Bounds.h"

#include <map>
#include <span>

namespace tornado::runtime {

/// What a run does with one range, in bytes.
struct DataUse {
  ByteRange extent;
  std::size_t read = 0, written = 0;
  /// What the device has of it, and what only the device has.
  std::size_t valid = 0, dirty = 0;
};

struct DataNeeds {
  std::span<const DataUse> uses;
  /// Of other arrays: what a run on the host would move, because its reach is not known.
  std::size_t bytesAtRisk = 0;
};

/// The seconds of copying that a run causes.
struct Quote {
  /// If it runs on the device, and the part of that which the run has to pay for by itself.
  double onDevice = 0, due = 0;
  double onHost = 0;
};

class Ledger {
public:
  /// `setbacks` is what earlier processes found, for arrays that are new to this one.
  void open(std::span<const DataUse> uses, unsigned setbacks);
  /// If one of the arrays is trusted, has the surplus pay for the others, and far more for those
  /// that have failed. Returns whether one is.
  bool sponsor(std::span<const DataUse> uses);
  /// For arrays that go to the device whatever that costs.
  void trust(std::span<const DataUse> uses);
  /// Adds to the surplus, the first time only.
  void endow(double seconds);
  Quote quote(DataNeeds needs, bool canStay) const;

  /// Whether recent savings would make up for a run that loses so much.
  bool carries(double loss) const;
  /// The device saved this much, which may be less than nothing.
  void credit(std::span<const DataUse> uses, double seconds);
  /// The device would have saved this much.
  void promise(std::span<const DataUse> uses, double seconds);
  /// The same, for runs that are yet to come.
  void advance(std::span<const DataUse> uses, double seconds);
  /// The stakes of those that were trusted in advance, or by a sponsor. Each counts once. The
  /// others have paid theirs with the runs that they stayed on the host for.
  double takeUnearned(std::span<const DataUse> uses);
  void charge(ByteRange range, std::size_t bytes);
  /// For time that the host loses because an array is on a device. False if it has no trust.
  bool chargeTime(ByteRange range, double seconds);
  /// Cancels the debts, for copies that will not be needed once a kernel is built.
  void forgive(std::span<const DataUse> uses);

  unsigned setbacksOf(std::span<const DataUse> uses) const;

  double secondsPerByte = 0;

private:
  struct Entry {
    ByteRange extent;
    /// The cost of sending the array and of fetching what is written.
    double stake = 0;
    double balance = 0;
    /// The stake that it had when it earned its trust.
    double stakeEarned = 0;
    bool isTrusted = false, isUnearned = false;
    unsigned setbacks = 0;

    double limit() const;
    /// Returns what it had no room for.
    double add(double seconds);
    void charge(double seconds);
  };

  double copying(std::size_t bytes) const;
  const Entry *find(ByteRange range) const;
  Entry *find(ByteRange range);
  void share(std::span<const DataUse> uses, double seconds, bool includesTrusted);

  /// By the ends of their extents, which do not overlap.
  std::map<std::uintptr_t, Entry> entries;
  double allStakes = 0, surplus = 0, forSmallLoops = 0;
  bool isEndowed = false;
};

} // namespace tornado::runtime

#endif
