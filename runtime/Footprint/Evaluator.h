// Evaluates a bundle's expressions over all iterations at once, under the guards of a region.
#ifndef TORNADO_RUNTIME_FOOTPRINT_EVALUATOR_H
#define TORNADO_RUNTIME_FOOTPRINT_EVALUATOR_H

#include "Footprint/Bounds.h"
#include "tornado/Bundle/Bundle.h"
#include "tornado/runtime.h"

#include <map>
#include <span>

namespace tornado::runtime {

using bundle::Index;

/// What never changes about a loop, worked out once.
struct LoopModel {
  explicit LoopModel(const bundle::Loop &loop);

  struct NodeTraits {
    /// A bit for each level.
    unsigned counters = 0;
    /// Depends on data; depends on what the host can only estimate; depends on a `Peek`.
    bool isOpaque = false, isEstimate = false, peeks = false;
  };
  struct RegionTraits {
    /// The number of loops around its accesses.
    unsigned depth = 0;
    bool isEstimate = false;
    std::vector<Index> children, accesses;
  };

  const bundle::Loop &loop;
  const bundle::Kernel &kernel;
  std::vector<NodeTraits> nodes;
  std::vector<RegionTraits> regions;
  std::uint64_t sourceHash = 0;
};

struct Arguments {
  std::span<const tornado_object> objects;
  void (*findGlobal)(unsigned, tornado_object *) = nullptr;
};

/// Memory that the host read on the kernel's behalf.
struct HostLoad {
  Index addressNode;
  ByteRange bytes;
};

class Evaluator {
public:
  enum class Truth { Never, Sometimes, Always };

  /// Restores the box and forgets the facts that were added meanwhile.
  class Scope {
  public:
    explicit Scope(Evaluator &evaluator)
        : evaluator(evaluator), box(evaluator.box), facts(evaluator.facts.size()) {}
    ~Scope() {
      evaluator.box = box;
      evaluator.facts.resize(facts);
      evaluator.forget();
    }
    Scope(const Scope &) = delete;
    Scope &operator=(const Scope &) = delete;

  private:
    Evaluator &evaluator;
    Box box;
    std::size_t facts;
  };

  Evaluator(const LoopModel &model, const Arguments &arguments);

  Value valueOf(Index node);
  /// For a node that is the same in all iterations.
  std::uint64_t constantOf(Index node);
  /// Nothing if the loop may run on past what its counter can count.
  std::optional<Range> tripsOf(Index node);

  void setCounter(unsigned level, Range range);
  /// Keeps only the iterations in which the condition has this value. `Always` means that these are
  /// exactly those of the box, which may have shrunk.
  Truth assume(Index condition, bool truth);
  const Box &currentBox() const { return box; }
  const Arithmetic &math() const { return arithmetic; }

  /// Without this, a value loaded from many places is taken to be anything.
  void enableScans();

  Bounds bounds;
  std::vector<HostLoad> hostLoads;

private:
  /// Selections are followed under their conditions to this depth.
  static constexpr unsigned layerCount = 3;

  struct Memo {
    Value value;
    std::uint64_t epoch = 0;
  };
  struct Fact {
    Index node = 0;
    Range range;
  };

  void forget() { epochs[layer] = ++lastEpoch; }
  Value compute(Index index);
  Value load(Index addressNode, unsigned bits);
  Value peek(const bundle::Node &node);
  Value select(const bundle::Node &node);
  std::optional<bool> decide(Index condition);
  Truth assumeComparison(bundle::Predicate predicate, Index left, Index right);
  Truth assumeDifference(Range wanted, Index left, Index right, bool isSigned);
  void addFact(Index node, Range range);

  const LoopModel &model;
  const std::vector<bundle::Node> &nodes;
  const Arguments &arguments;
  Box box{};
  Arithmetic arithmetic{box};
  std::vector<Fact> facts;
  std::array<std::vector<Memo>, layerCount> memos;
  std::array<std::uint64_t, layerCount> epochs{1};
  std::uint64_t lastEpoch = 1;
  unsigned layer = 0;
  bool scans = false;
  std::map<std::tuple<std::uintptr_t, std::uintptr_t, std::size_t, unsigned>, Range> scanned;
};

} // namespace tornado::runtime

#endif
