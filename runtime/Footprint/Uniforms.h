// Evaluates the expressions that have one value. Each launch and each guard starts with this, so it
// works on plain integers and allocates nothing once it is warm.
#ifndef TORNADO_RUNTIME_FOOTPRINT_UNIFORMS_H
#define TORNADO_RUNTIME_FOOTPRINT_UNIFORMS_H

#include "Footprint/Evaluator.h"

#include <cstring>

namespace tornado::runtime {

class Uniforms {
public:
  struct Load {
    Index node;
    ByteRange bytes;
  };

  /// Forgets all values. The arguments must outlive the calls that follow.
  void start(const std::vector<bundle::Node> &newNodes, const Arguments &newArguments);

  /// Extended by its sign.
  std::int64_t valueOf(Index node) { return known[node] ? values[node] : compute(node); }

  std::uintptr_t addressOf(Displacement place) {
    return std::uintptr_t(valueOf(place.base)) + place.offset;
  }
  /// Evaluates its fields, which count as one load.
  void loadAll(const FieldRun &run);

  /// Whether the host has memory there.
  bool exists(ByteRange bytes) const;

  /// Those done so far.
  std::vector<Load> loads;
  /// Whether a value that was asked for does not exist, as the count of an endless loop.
  bool hasFailed = false;

private:
  /// A loop's start, bound, step, test and width.
  using CountKey = std::array<std::int64_t, 5>;
  struct Count {
    CountKey key{};
    std::optional<std::int64_t> trips;
  };

  std::int64_t tripsOf(const CountKey &key);
  std::int64_t compute(Index index);
  std::int64_t apply(const bundle::Node &node);
  std::int64_t load(Index index);

  const bundle::Node *nodes = nullptr;
  const Arguments *arguments = nullptr;
  std::vector<std::int64_t> values;
  std::vector<char> known;
  std::vector<ByteRange> variables;
  /// Counting is dear next to the rest of a launch, and most loops have the bounds they had before.
  std::array<Count, 31> counts;
};

/// The number in at most eight bytes of the host's memory, extended by its sign.
std::int64_t numberAt(ByteRange bytes);

/// The same, extended by zeros.
inline std::uint64_t bitsAt(ByteRange bytes) {
  // A copy of a constant size is no call.
  if (std::uint32_t word = 0; sizeOf(bytes) == sizeof word) {
    std::memcpy(&word, pointerTo(bytes), sizeof word);
    return word;
  }
  std::uint64_t value = 0;
  if (sizeOf(bytes) == sizeof value)
    std::memcpy(&value, pointerTo(bytes), sizeof value);
  else
    std::memcpy(&value, pointerTo(bytes), sizeOf(bytes));
  return value;
}

/// Stores the low bytes of a value.
inline void storeNumber(std::byte *to, std::uint64_t value, std::size_t size) {
  if (size == 4)
    std::memcpy(to, &value, 4);
  else if (size == 8)
    std::memcpy(to, &value, 8);
  else
    std::memcpy(to, &value, size);
}

} // namespace tornado::runtime

#endif
