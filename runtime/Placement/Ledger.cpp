#include "Placement/Ledger.h"

#include "Host/Mappings.h"

#include <utility>

namespace tornado::runtime {
namespace {

constexpr double secondsPerCommand = 12e-6;
constexpr std::size_t mostEntries = 4096;
/// In stakes. The debt covers two stays, since a trial may begin at the end of a chain of loops.
constexpr double mostSavings = 3, mostDebt = 2.5;
/// A sponsored array may lose all of that debt, and must not take all of the gain with it.
constexpr double priceOfTrust = 2 * mostDebt;
/// A loop on the host between two kernels needs a wait and a few copies.
constexpr double leastCostOfSplit = 4 * secondsPerCommand;
/// Of what the other loops save.
constexpr double shareForSmallLoops = 0.5;
/// What an array must then promise, in stakes, so that failed trials cost a few percent.
constexpr std::array<double, 5> promiseAfterSetbacks{1, 32, 128, 512, 2048};

std::size_t shortfall(std::size_t wanted, std::size_t had) {
  return wanted - std::min(wanted, had);
}

} // namespace

double Ledger::Entry::limit() const {
  return stake * (isTrusted ? mostSavings
                            : promiseAfterSetbacks[std::min<std::size_t>(
                                  setbacks, promiseAfterSetbacks.size() - 1)]);
}

double Ledger::Entry::add(double seconds) {
  balance += seconds;
  if (balance >= limit() && !isTrusted) {
    balance -= limit();
    isTrusted = true;
    stakeEarned = stake;
  }
  double left = std::max(0.0, balance - limit());
  if (balance >= limit()) {
    balance = limit();
    setbacks = 0;
  }
  if (balance < (isTrusted ? -mostDebt * stake : 0)) {
    balance = stakeEarned = 0;
    isTrusted = false;
  }
  return left;
}

void Ledger::Entry::charge(double seconds) {
  bool wasTrusted = isTrusted;
  add(-seconds);
  setbacks += wasTrusted && !isTrusted;
}

double Ledger::copying(std::size_t bytes) const {
  return bytes ? secondsPerCommand + double(bytes) * secondsPerByte : 0;
}

const Ledger::Entry *Ledger::find(ByteRange range) const {
  auto found = entries.upper_bound(range.begin);
  return found != entries.end() && overlap(found->second.extent, range) ? &found->second : nullptr;
}

Ledger::Entry *Ledger::find(ByteRange range) {
  return const_cast<Entry *>(std::as_const(*this).find(range));
}

void Ledger::open(std::span<const DataUse> uses, unsigned setbacks) {
  if (entries.size() > mostEntries) {
    entries.clear();
    allStakes = 0;
  }
  for (const DataUse &use : uses) {
    Entry *entry = find(use.extent);
    if (!entry || !contains(entry->extent, use.extent)) {
      // It takes over from the largest of those that it meets.
      Entry joined{.extent = use.extent, .setbacks = setbacks};
      for (const Entry *met = nullptr; (met = find(joined.extent));) {
        ByteRange extent = hull(joined.extent, met->extent);
        if (met->stake > joined.stake)
          joined = *met;
        joined.extent = extent;
        allStakes -= met->stake;
        entries.erase(std::uintptr_t(met->extent.end));
      }
      entry = &(entries[joined.extent.end] = joined);
      allStakes += joined.stake;
    }
    double stake = std::max(entry->stake, copying(use.read) + copying(use.written));
    allStakes += stake - std::exchange(entry->stake, stake);
    // What a corner of an array has earned does not pay for moving all of it.
    if (entry->stakeEarned && stake > mostDebt * entry->stakeEarned && !use.valid) {
      entry->isTrusted = false;
      entry->stakeEarned = 0;
    }
  }
}

bool Ledger::sponsor(std::span<const DataUse> uses) {
  auto isTrusted = [&](const DataUse &use) {
    const Entry *entry = find(use.extent);
    return entry && entry->isTrusted;
  };
  if (std::ranges::none_of(uses, isTrusted))
    return false;
  for (const DataUse &use : uses) {
    Entry *entry = find(use.extent);
    if (!entry || entry->isTrusted)
      continue;
    if (double price = std::max(priceOfTrust * entry->stake, entry->limit()); surplus >= price) {
      surplus -= price;
      entry->isTrusted = entry->isUnearned = true;
    }
  }
  return true;
}

void Ledger::trust(std::span<const DataUse> uses) {
  open(uses, 0);
  for (const DataUse &use : uses)
    if (Entry *entry = find(use.extent)) {
      entry->isTrusted = true;
      entry->stakeEarned = 0;
      entry->balance = entry->limit();
    }
}

void Ledger::endow(double seconds) { surplus += std::exchange(isEndowed, true) ? 0 : seconds; }

Quote Ledger::quote(DataNeeds needs, bool canStay) const {
  Quote quote{.onHost = copying(needs.bytesAtRisk)};
  for (const DataUse &use : needs.uses) {
    const Entry *entry = canStay ? find(use.extent) : nullptr;
    bool isTrusted = entry && entry->isTrusted;
    double copies =
        copying(shortfall(use.read, use.valid)) + copying(shortfall(use.written, use.dirty));
    quote.onDevice += copies;
    quote.due += isTrusted ? 0 : copies;
    // An array that earns nothing on the device has to come back some time anyway.
    if (isTrusted || (entry && entry->balance > 0))
      quote.onHost += copying(use.dirty) + copying(use.written ? use.valid : 0);
  }
  return quote;
}

void Ledger::share(std::span<const DataUse> uses, double seconds, bool includesTrusted) {
  auto takerOf = [&](const DataUse &use) {
    Entry *entry = find(use.extent);
    return entry && (includesTrusted || !entry->isTrusted) &&
                   (seconds < 0 || entry->balance < entry->limit())
               ? entry
               : nullptr;
  };
  double stakes = 0;
  for (const DataUse &use : uses)
    if (const Entry *entry = takerOf(use))
      stakes += entry->stake;
  for (const DataUse &use : uses)
    if (Entry *entry = stakes > 0 ? takerOf(use) : nullptr)
      surplus += entry->add(seconds * entry->stake / stakes);
  if (stakes == 0)
    surplus += std::max(0.0, seconds);
}

bool Ledger::carries(double loss) const {
  return loss >= 0 && loss <= leastCostOfSplit && loss <= forSmallLoops;
}

void Ledger::credit(std::span<const DataUse> uses, double seconds) {
  if (carries(-seconds)) {
    forSmallLoops += seconds;
    return;
  }
  share(uses, seconds, true);
  // Those of a long series are better off on the host, once they have lost what moving all costs.
  forSmallLoops = std::min(forSmallLoops + shareForSmallLoops * std::max(seconds, 0.0), allStakes);
}

void Ledger::promise(std::span<const DataUse> uses, double seconds) {
  if (seconds > 0)
    share(uses, seconds, false);
}

void Ledger::advance(std::span<const DataUse> uses, double seconds) {
  for (const DataUse &use : uses)
    if (Entry *entry = find(use.extent))
      entry->isUnearned |= seconds > 0 && !entry->isTrusted;
  promise(uses, seconds);
}

double Ledger::takeUnearned(std::span<const DataUse> uses) {
  double stakes = 0;
  for (const DataUse &use : uses)
    if (Entry *entry = find(use.extent); entry && entry->isTrusted)
      stakes += std::exchange(entry->isUnearned, false) ? entry->stake : 0;
  return stakes;
}

void Ledger::charge(ByteRange range, std::size_t bytes) {
  if (Entry *entry = find(range))
    entry->charge(copying(bytes));
}

bool Ledger::chargeTime(ByteRange range, double seconds) {
  Entry *entry = find(range);
  if (entry)
    entry->charge(seconds);
  return !entry || entry->isTrusted;
}

void Ledger::forgive(std::span<const DataUse> uses) {
  for (const DataUse &use : uses)
    if (Entry *entry = find(use.extent))
      entry->balance = std::max(entry->balance, 0.0);
}

unsigned Ledger::setbacksOf(std::span<const DataUse> uses) const {
  const Entry *largest = nullptr;
  for (const DataUse &use : uses)
    if (const Entry *entry = find(use.extent); entry && (!largest || entry->stake > largest->stake))
      largest = entry;
  return largest ? largest->setbacks : 0;
}

} // namespace tornado::runtime
