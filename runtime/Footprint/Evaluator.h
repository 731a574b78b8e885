// Evaluates a bundle's expressions over all iterations at once, under the guards of a region.
#ifndef TORNADO_RUNTIME_FOOTPRINT_EVALUATOR_H
#define TORNADO_RUNTIME_FOOTPRINT_EVALUATOR_H

#include "Footprint/Bounds.h"
#include "Footprint/LaunchValues.h"
#include "tornado/runtime.h"

#include <atomic>
#include <limits>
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

    bool isUniform() const { return !counters && !isOpaque; }
  };
  struct RegionTraits {
    /// The number of loops around its accesses.
    unsigned depth = 0;
    bool isEstimate = false;
    std::vector<Index> children, accesses;
  };

  bool hasScratchArrays() const {
    return std::ranges::count(kernel.arrays, bundle::Storage::Scratch, &bundle::Array::storage);
  }

  const bundle::Loop &loop;
  const bundle::Kernel &kernel;
  std::vector<NodeTraits> nodes;
  std::vector<RegionTraits> regions;
  /// The uniform nodes that a footprint depends on.
  std::vector<Index> shapingNodes;
  /// From this one on, those tell only where arrays lie.
  std::size_t firstFreeBase = 0;
  LaunchValues launchValues;
  bool hasInnerLoops = false;
  std::uint64_t sourceHash = 0;
  /// How often its kernel has been built for particular values.
  mutable std::atomic<unsigned> specialisations = 0;
};

/// The numbers of one width that lie at even distances in a range.
struct Scan {
  ByteRange bytes;
  std::size_t stride = 0;
  unsigned bits = 0;
  auto operator<=>(const Scan &) const = default;
};

/// The host's memory, of which a device may have the current contents.
class Memory {
public:
  /// Comes before the runtime reads these bytes.
  virtual void prepare(ByteRange bytes) = 0;
  /// The extremes that an earlier scan found, if nothing has been written there since.
  virtual std::optional<Range> recall(const Scan &scan) const = 0;
  /// False where the program places the copies, so that a device may have older contents.
  virtual bool isCoherent() const = 0;

protected:
  ~Memory() = default;
};

struct Arguments {
  std::span<const tornado_object> objects;
  void (*findGlobal)(unsigned, tornado_object *) = nullptr;
  Memory *memory = nullptr;
  std::span<const StatedExtent> extents{};

  /// For an `ObjectAddress` or a `GlobalAddress`.
  ByteRange variableOf(const bundle::Node &node) const;
  /// Whether the host compiler gave the objects the sizes that Clang did.
  bool haveSizes(const std::vector<std::uint64_t> &sizes) const;
};

/// Memory that the host read on the kernel's behalf.
struct HostLoad {
  Index addressNode;
  ByteRange bytes;
};

/// How long a footprint may take to go through rows and nodes one by one.
struct Allowance {
  struct Exceeded : Fallback {
    static constexpr const char *reason =
        "gathering its rows would take longer than a device saves";
    Exceeded() : Fallback(Kind::Expected, reason) {}
  };
  static constexpr double secondsPerRow = 1e-6, secondsPerNode = 0.25e-6;

  void require(double needed) const {
    if (needed > seconds)
      throw Exceeded();
  }

  double seconds = std::numeric_limits<double>::infinity();
};

class Evaluator {
public:
  enum class Truth { Never, Sometimes, Always };

  using Weights = decltype(Value::strides);

  /// Restores the counters and forgets the facts that were added meanwhile.
  class Scope {
  public:
    explicit Scope(Evaluator &evaluator)
        : evaluator(evaluator), box(evaluator.box), weights(evaluator.weights),
          facts(evaluator.facts.size()) {}
    ~Scope() {
      evaluator.box = box;
      evaluator.weights = weights;
      evaluator.facts.resize(facts);
      evaluator.forget();
    }
    Scope(const Scope &) = delete;
    Scope &operator=(const Scope &) = delete;

  private:
    Evaluator &evaluator;
    Box box;
    Weights weights;
    std::size_t facts;
  };

  Evaluator(const LoopModel &model, const Arguments &arguments);

  std::span<const StatedExtent> statedExtents() const { return arguments.extents; }

  Value valueOf(Index node);
  /// For a node that is the same in all iterations.
  std::uint64_t constantOf(Index node);
  /// Nothing if the loop may run on past what its counter can count.
  std::optional<Range> tripsOf(Index node);

  void setCounter(unsigned level, Range range);
  /// The outermost counter is then the sum of the box's levels, with these factors.
  void composeFirstCounter(const Weights &factors);
  /// Keeps only the iterations in which the condition has this value. `Always` means that these are
  /// exactly those of the box, which may have shrunk.
  Truth assume(Index condition, bool truth);
  const Box &currentBox() const { return box; }
  const Arithmetic &math() const { return arithmetic; }

  /// The places from which a `Peek` loads, and the extremes of what is there. Nothing if they are
  /// fewer than `fewest`, or cannot all be read.
  std::optional<std::pair<Scan, Range>> scan(Index peek, std::size_t fewest = 0);
  /// Comes before others read the host's memory, which they then add to `peeked`.
  void prepare(ByteRange bytes) const {
    if (!isEmpty(bytes))
      arguments.memory->prepare(bytes);
  }
  /// Without this, a value loaded from many places is taken to be anything.
  void enableScans();

  Bounds bounds;
  std::vector<HostLoad> hostLoads;
  /// The data, other than that, which the values depend on.
  std::vector<ByteRange> peeked;
  Allowance allowance;
  std::map<Scan, Range> scanned;
  /// Whether some range rests on more than the data, such as on the length of an array.
  bool hasAssumed = false;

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
  Value counterAt(unsigned level) const;
  Value regrouped(const bundle::Node &sum, Value value);
  Value load(Index addressNode, unsigned bits);
  ByteRange notePeek(ByteRange bytes);
  Value peek(Index index);
  Value readNumber(ByteRange bytes);
  Value select(const bundle::Node &node);
  std::optional<bool> decide(Index condition);
  Truth assumeComparison(bundle::Predicate predicate, Index left, Index right);
  Truth assumeDifference(Range wanted, Index left, Index right, bool isSigned);
  void addFact(Index node, Range range);

  const LoopModel &model;
  const std::vector<bundle::Node> &nodes;
  const Arguments &arguments;
  Box box{};
  Weights weights{1};
  Arithmetic arithmetic{box};
  std::vector<Fact> facts;
  std::array<std::vector<Memo>, layerCount> memos;
  std::array<std::uint64_t, layerCount> epochs{1};
  std::uint64_t lastEpoch = 1;
  unsigned layer = 0;
  bool scans = false;
};

} // namespace tornado::runtime

#endif
