#include "Blocks/Operands.h"

namespace tornado::runtime {

Operands::Operands(const Routine &routine, std::span<const Argument> arguments) {
  for (const Layout &layout : routine.operands()) {
    auto [name, address] = arguments[uses.size()];
    Pattern pattern = layout.at(reinterpret_cast<std::uintptr_t>(address));
    std::optional<IntervalSet> exact = pattern.intervals();
    uses.push_back(
        {name, pattern.extent(), exact.value_or(pattern.extent()), exact.has_value(), true});
  }
  uses.back().isRead = routine.readsResult();
}

bool Operands::overlap() const {
  return std::any_of(uses.begin(), uses.end() - 1,
                     [&](const Use &use) { return !(use.bytes & uses.back().bytes).empty(); });
}

std::vector<Segment> Operands::segments() const {
  std::vector<const Use *> sorted;
  sorted.reserve(uses.size());
  for (const Use &use : uses)
    sorted.push_back(&use);
  std::ranges::sort(sorted, {}, [](const Use *use) { return use->extent.begin; });

  std::vector<Segment> segments;
  for (const Use *use : sorted) {
    if (segments.empty() || !runtime::overlap(segments.back().bytes, use->extent)) {
      Segment &added = segments.emplace_back();
      added.name = use->name;
      added.base = use->extent.begin;
    }
    Segment &segment = segments.back();
    segment.bytes = hull(segment.bytes, use->extent);
    if (use->isRead)
      segment.needed.add(use->bytes);
    if (use->isRead && use->isExact)
      segment.certainlyRead.add(use->bytes);
    if (use == &uses.back()) {
      segment.isWritten = true;
      (use->isExact ? segment.certainlyWritten : segment.maybeWritten) = use->bytes;
    }
  }
  return segments;
}

std::vector<Placed> Operands::placesIn(std::span<const Segment> segments,
                                       std::span<const Binding> bindings) const {
  std::vector<Placed> places;
  for (const Use &use : uses) {
    auto segment = std::ranges::find_if(
        segments, [&](const Segment &one) { return runtime::overlap(one.bytes, use.extent); });
    const Replica &replica = *bindings[segment - segments.begin()].replica;
    places.push_back({&replica.buffer(), std::size_t(replica.offsetOf(use.extent.begin))});
  }
  return places;
}

double Operands::extraBytes(const Residency &residency) const {
  double extra = 0;
  for (const Use &use : uses) {
    auto [valid, dirty] = residency.validAndDirtyBytes(use.extent);
    auto beyond = [&](std::size_t held) {
      return std::max(0.0, double(use.bytes.bytes()) - double(held));
    };
    extra += (use.isRead ? beyond(valid) : 0) + (&use == &uses.back() ? beyond(dirty) : 0) -
             double(std::min(dirty, use.bytes.bytes()));
  }
  return extra;
}

bool Operands::changeOnlyCopy(const Residency &residency) const {
  return (uses.back().isRead || overlap()) &&
         residency.validAndDirtyBytes(uses.back().extent).second != 0;
}

void Operands::giveToHost(Residency &residency, bool mayWriteAll, const Cause &cause) const {
  for (const Use &use : uses)
    if (mayWriteAll || &use == &uses.back())
      residency.write(use.bytes, cause);
    else
      residency.read(use.bytes, cause);
}

} // namespace tornado::runtime
