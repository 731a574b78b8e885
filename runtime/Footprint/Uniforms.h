// Evaluates the expressions that have one value. Each launch and each guard starts with this, so it
// works on plain integers and allocates nothing once it is warm.
#ifndef TORNADO_RUNTIME_FOOTPRINT_UNIFORMS_H
#define TORNADO_RUNTIME_FOOTPRINT_UNIFORMS_H

#include "Footprint/Evaluator.h"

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

} // namespace tornado::runtime

#endif
