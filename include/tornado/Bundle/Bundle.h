// What the compiler tells the runtime about the marked loops of a translation unit. Nothing in it
// is specific to a device.
#ifndef TORNADO_BUNDLE_BUNDLE_H
#define TORNADO_BUNDLE_BUNDLE_H

#include "tornado/Bundle/DataType.h"
#include "tornado/Bundle/Guards.h"
#include "tornado/Bundle/Origin.h"
#include "tornado/Bundle/Variant.h"

#include <string>
#include <vector>

namespace tornado::bundle {

/// A part of the loop that runs under the same conditions. Region 0 is what precedes the marked
/// loop, region 1 is that loop, and parents come before their children.
struct Region {
  enum class Kind : std::uint8_t {
    Entry,
    Loop,        ///< Runs `node` times.
    BoundedLoop, ///< Runs at most `node` times.
    Guard,       ///< Runs when `node` is true.
    Fact,        ///< Always runs, and `node` is true in it.
    Last = Fact
  };
  Kind kind = Kind::Entry;
  Index parent = none;
  Index node = none;
};

/// What the host compiler's flags allow. Fast arithmetic may flush subnormal values too.
enum class Arithmetic : std::uint8_t { Strict, Fast, MayFlush, Last = MayFlush };

enum class Storage : std::uint8_t {
  Shared,  ///< Host memory at a fixed address, which all iterations see.
  Rows,    ///< Host memory behind a pointer that differs between iterations.
  Private, ///< `bytes` of uninitialised memory for each work-item, from offset `first`.
  Scratch, ///< Each iteration has a copy, and the last writer of an element sets the host's.
  Last = Scratch
};

/// The memory behind one pointer.
struct Array {
  std::string name;
  Storage storage = Storage::Shared;
  Index base = none;
  Index first = none, bytes = none;
  /// Divides the size and the alignment of every access.
  unsigned granule = 1;
  /// Whether the kernel has the code for iterations that write the same element.
  bool mayBeContended = false;
  /// Whether no write to it is an update. Iterations may then write one element, but with different
  /// values only the host would leave the last.
  bool comparesWrites = false;
  /// Whether each iteration seems to work in a part of its own, where it may overwrite its values.
  bool hasOwnParts = false;
  /// Whether a `reduction` clause asks for floating-point sums that are the same on each run.
  bool wantsPartialSums = false;
  /// Whether the kernel has the code to add into a copy in local memory.
  bool mayHaveBins = false;
  /// Whether it is reached in fields of records, whose size is a multiple of `vectorBytes`.
  bool hasRecords = false;
  /// For rows: whether links lead to them, and not the expression of its base.
  bool isLinked = false;
  /// For private memory: whether a launch gives it only what it can spare. A run that needs more
  /// fails.
  bool isElastic = false;
};

/// Pointers that come from one place in the code, in a structure that is linked by pointers.
struct Link {
  /// Places at even distances, in bytes from the pointer.
  struct Part {
    std::int64_t low = 0, high = 0;
    std::uint64_t stride = 0;
    /// Whether they go on to both ends of the object that the pointer leads into.
    bool isAnywhere = false;
  };
  /// The pointers in a part belong to another link, or to this one.
  struct Step {
    Part part;
    Index target = none;
  };
  /// The node of its only pointer, unless steps lead to it.
  Index start = none;
  std::vector<Step> steps{};
  /// What the kernel reads through the pointers, and the array to which that belongs.
  std::vector<Part> parts{};
  Index array = none;
  /// Whether its pointers lead to objects that start with the address of their virtual functions.
  bool hasVirtuals = false;
};

/// A call that prints. Its record in the kernel's log has a word for the iteration's stamp, one for
/// the call's index, one for the function's address, and one for each argument that is no text.
struct Output {
  struct Argument {
    enum class Kind : std::uint8_t { Integer, Real, Text, Last = Text };
    Kind kind = Kind::Integer;
    std::string text;
  };
  /// The runtime passes this many of each to any such function, the reals all in registers.
  static constexpr unsigned mostIntegers = 16, mostReals = 8;
  std::vector<Argument> arguments;
};

/// The size of the log, whose first word counts the words that follow.
constexpr unsigned logWords = 1 << 16;

/// What a work-item has for the blocks that it allocates, where a launch cannot tell their sizes.
constexpr unsigned arenaBytes = 32 << 10;

enum class Operator : std::uint8_t { Add, Mul, And, Or, Xor, SMin, SMax, UMin, UMax, Last = UMax };

struct Access {
  enum class Kind : std::uint8_t {
    Read,
    Reread, ///< Reads what the same iteration wrote.
    Write,
    WriteAlike, ///< All iterations that write one place write the same value.
    Accumulate, ///< Reads and writes with `accumulation`, and can be made atomic.
    Atomic,
    Last = Atomic
  };
  Kind kind = Kind::Read;
  Operator accumulation = Operator::Add;
  Index array = none, region = none;
  /// In bytes from the array's base.
  Index offset = none;
  unsigned size = 0;
  /// Whether the kernel has the code to check it against the array's bounds.
  bool checkable = false;
  unsigned line = 0;

  bool writes() const { return kind >= Kind::Write; }
  bool reads() const { return kind != Kind::Write && kind != Kind::WriteAlike; }
};

/// A build constant has a bit for each of so many of a kernel's first accesses.
constexpr unsigned accessesInMask = 64;

/// The section of a clause.
struct Extent {
  Index base = none, begin = none, bytes = none;
  bool overwritten = false;
};

/// A variable that the loop leaves changed, and that the host stores after the kernel.
struct Result {
  std::string name;
  Index address = none;
  unsigned size = 0;
  /// `none` for a value that the kernel computes. Those follow each other in the work buffer.
  Index value = none;
  /// Whether only later loops read it, so that it may stay on the device.
  bool isRelayed = false;
};

/// A field of the structure that the kernel takes. Fields are naturally aligned.
struct Parameter {
  enum class Kind : std::uint8_t {
    Node,     ///< The value of node `index`.
    Count,    ///< The most iterations that dimension number `index` has.
    Origin,   ///< Where array `index` has its base in its buffer, or for rows their first byte.
    Low,      ///< The first valid offset from the base. For rows, where their table starts.
    High,     ///< One past the last.
    Side,     ///< Where its claims or copies start in the work buffer.
    SideSize, ///< The distance between copies, or the number of slots in the table.
    Items,    ///< The number of work-items.
    Partials, ///< Where the groups' partial results start in the work buffer.
    /// For a kernel that runs a slice of the marked loop: the iterations before it, and what it
    /// adds to its stamps.
    Skipped,
    StampBase,
    /// Where the groups count themselves in the work buffer. Only a kernel with this can combine
    /// their partial results itself.
    Arrivals,
    /// Verdict number `index` of the launch's first pass, or 0 in that pass.
    Verdict,
    /// Whether iterations share the elements of array `index`. A kernel with this gives up if they
    /// do, and the order of their updates could show.
    IsShared,
    /// For a kernel in which one work-item can add all huge terms of shared sums, in their order:
    /// a number that differs from launch to launch, or 0 if the kernel has to give up instead; and
    /// where in the work buffer the first work-item to meet such a term leaves that number.
    Ticket,
    TicketPlace,
    Slices,   ///< Where the crews' slices of scratch memory start in the work buffer.
    Launch,   ///< The launch's number among those of one run: a stage, or a wavefront's
              ///< anti-diagonal.
    Log,      ///< Where the log of output starts in the work buffer.
    Launches, ///< How many there are in one run.
    /// Where these start in the work buffer: the rooms in which crews combine values between
    /// stages, what their members keep until the next stage, and the totals of a scan's blocks or
    /// tiles.
    Rooms,
    Waiting,
    Totals,
    Last = Totals
  };
  Kind kind = Kind::Node;
  Index index = 0;
  unsigned size = 8;
  /// The field's name, if it is an integer whose value a build may fix.
  std::string name{};
};

/// An access of a variant that gives each element to one work-item. The variant is right only if
/// all such accesses to an array have one address for each iteration, and for each step of `level`.
struct PointAccess {
  Index access = none;
  /// The level of the inner loop that the variant spreads over work-items, if it is in one.
  Index level = none;
};

/// Several work-items share each iteration of the nest, and each takes a part of its inner loops.
struct CrewVariant {
  /// Their regions. Empty if there is no such variant.
  std::vector<Index> loops;
  std::vector<PointAccess> accesses;
  /// Whether a group may hold several crews that wait for each other.
  bool isRegular = false;
  /// Whether a member can take several steps in lockstep.
  bool hasLanes = false;
  /// Whether `DEFERS` has an effect.
  bool mayDefer = false;
};

/// Inner loops whose steps a crew works out ahead, and then takes in their order.
struct LookaheadVariant {
  /// Their regions. Empty if there is no such variant.
  std::vector<Index> loops;
  /// The accesses that are made ahead.
  std::vector<Index> loads;
  /// The most values that a step leaves in local memory.
  unsigned passedValues = 0;
};

/// A loop of the tree, with the most that its scalars allow. A launch proves the rest.
struct TreeLoop {
  enum class Freedom : std::uint8_t {
    None,        ///< It leaves values that all members of a crew need, so all of them run it.
    Sealed,      ///< It leaves none, so one member can run it.
    Reducing,    ///< It carries only accumulations, which a crew can share out and combine.
    Independent, ///< It carries and leaves nothing.
    Dimension,   ///< So do the loops around it, which have no other loops and no stores.
    Last = Dimension
  };
  Index region = none;
  Freedom freedom = Freedom::None;
  unsigned line = 0;
  /// The places where a crew may meet: beside the stores of one step, and to combine a value after
  /// the last.
  unsigned storeFences = 0, combinations = 0;
  /// Whether all that it does is done in one innermost loop, of the same length in each step.
  bool onlyRepeatsInner = false;
  /// Whether the variant loads its bound once, where the program does so for each step.
  bool needsSteadyBound = false;
};

/// An array of which each iteration of the marked loop has a copy.
struct ScratchArray {
  std::string name;
  /// Among the kernel's arrays, or `none` for a local variable of `bytes`.
  Index array = none;
  std::uint64_t bytes = 0;
  /// The region of the loop in whose body it is declared, if any.
  Index scope = none;
  bool isUnusedAfter = false;
  /// The region of the one loop that writes it, if its siblings can work out the elements again.
  Index producer = none;
};

/// An access that each step of an innermost loop makes, and that seems to go to the next element
/// each time. A launch may have it move the elements of several steps at once.
struct Strip {
  /// With the loop's only store to that array, if it has one. All its accesses there are then
  /// strips.
  Index access = none, store = none;
  bool followsStore = false;
};

/// The whole tree of loops, in which a launch gives each loop a mapping.
struct PhasedVariant {
  /// Parents come before their children, and those in the order in which they run. Empty if there
  /// is no such variant.
  std::vector<TreeLoop> loops;
  std::vector<ScratchArray> scratch;
  /// Their `array` is an index into `scratch`. They are numbered on from the kernel's accesses.
  std::vector<Access> localAccesses;
  /// The loads that each member of a crew repeats. Of the other accesses, only its leader runs.
  std::vector<Index> repeatedLoads;
  std::vector<Strip> strips;
  /// What a member keeps from one stage to the next, apart from the kernel's state.
  unsigned savedBytes = 0;
};

/// What the marked loop's iterations pass on to each other, apart from reductions.
enum class Carried : std::uint8_t {
  Nothing,
  Scan,      ///< The running values of accumulations.
  Wavefront, ///< Elements, to later rows and columns of a nest of two.
  Last = Wavefront
};

/// A contraction, in which a tile of rows and columns shares what it loads.
struct TiledVariant {
  /// What a step takes from its row, or from its column.
  struct Input {
    bool isColumn = false;
    unsigned size = 0;
    /// A load behind it, and the level of the step's loop there. `none` if it has none.
    Index access = none, level = none;
  };
  /// The outer loops of the nest that together count the rows.
  unsigned rowLevels = 1;
  /// A region, or `none` if there is no such variant.
  Index columns = none;
  /// The regions that together count the steps, from the outermost.
  std::vector<Index> steps;
  std::vector<Input> inputs;
  std::vector<PointAccess> accesses;
  /// What a point carries from step to step.
  unsigned carriedBytes = 0;
};

/// A contraction that is `C = alpha * A * B + beta * C`, all in floats or all in doubles. C is the
/// array that the tiles write.
struct MatrixProduct {
  /// The accesses to A and B. `none` if the loop is no such product.
  Index left = none, right = none;
  /// Nodes. Without a `beta`, C is not read.
  Index alpha = none, beta = none;
};

/// What an explicit kernel's groups are like. Its nest is its grid, from the last dimension
/// inwards.
struct Groups {
  /// A node for each dimension. Empty for a loop.
  std::vector<Index> size;
  std::uint64_t localBytes = 0;
};

struct Kernel {
  /// The OpenCL C that all variants build on: types, parameters and helpers.
  std::string prelude;
  /// The rest of their sources. What several have in common is stored once.
  std::vector<std::string> pieces;
  std::vector<Variant> variants;
  std::vector<Node> nodes;
  std::vector<Region> regions;
  std::vector<Array> arrays;
  std::vector<Access> accesses;
  std::vector<Link> links;
  std::vector<Output> outputs;
  std::vector<Extent> extents;
  std::vector<Result> results;
  std::vector<Parameter> parameters;
  /// Whether they are too many to pass by value.
  bool parametersInBuffer = false;
  /// The regions of the loops that can be dimensions, from the marked loop inwards.
  std::vector<Index> nest;
  /// How many of them the user vouches for, if any. The others need a proof at launch.
  unsigned trustedDepth = 1;
  /// For a fusion: how many of them it has to prove independent.
  unsigned fusedDepth = 0;
  /// The size of what a work-item accumulates, or 0.
  unsigned stateBytes = 0;
  /// The part of that whose running values a scan uses.
  unsigned scannedBytes = 0;
  /// A rough count of the host's cycles for one pass through each region.
  std::vector<unsigned> costs;
  /// Whether neighbours in the nest's innermost loop can run statement by statement together.
  bool hasLockstep = false;
  CrewVariant crew;
  LookaheadVariant lookahead;
  TiledVariant tiled;
  PhasedVariant phased;
  Carried carried = Carried::Nothing;
  MatrixProduct product;
  Groups groups;
  bool callsMath = false, dividesByArgument = false;
  /// Whether an iteration may give up, so that the host has to run the loop after all.
  bool mayFail = false;
  /// Whether an iteration may report a fault and go on, with the same outcome.
  bool notesFaults = false;
  /// Whether it may read what the sequential loop would not.
  bool speculates = false;
  /// Whether it updates objects that other threads of the program may update at the same time.
  bool hasAtomicObjects = false;
  bool needsDoubles = false, needsLongAtomics = false;
  Arithmetic arithmetic = Arithmetic::Strict;
};

/// Data that a hand-written kernel can ask for by name, when it takes the place of the loop's own.
struct Variable {
  std::string name;
  Holding holding = Holding::Number;
  /// Of the number, or of the elements.
  DataType type;
  /// The node of the address of the number, or of the first element.
  Index address = none;
};

/// One marked loop, or one instantiation of it.
struct Loop {
  std::string name, instantiation, file;
  unsigned line = 0;
  Index site = 0;
  std::uint64_t instance = 0;
  /// The sizes that the compiler assumed for the glue's objects. 0 stands for any size.
  std::vector<std::uint64_t> objectSizes;
  /// Why there is no kernel, or empty.
  std::string refusal;
  Kernel kernel;
  Origin origin = Origin::Marked;
  /// For a fusion, the sites of the loops that it does the work of.
  std::vector<Index> parts{};
  std::vector<Variable> variables{};
  /// A stored CheckData, or empty.
  std::string checkData{};
  /// Whether all threads of a team of OpenMP meet to launch it.
  bool isSharedByTeam = false;
  /// Whether it is a `target` of OpenMP that asks for a number of teams or of threads.
  bool sizesTeams = false;
};

/// The instance of the loop that stands for the instantiations that the compiler did not see.
constexpr std::uint64_t otherInstances = ~std::uint64_t(0);

struct Bundle {
  std::vector<Loop> loops;
  std::vector<GuardedFunction> functions;
};

/// The layout of the work buffer: a Fault, then the results, eight bytes each, and then the
/// verdicts.
constexpr unsigned resultsOffset = 8;
/// The most that a GPU moves in one access, and the alignment that allocators keep.
constexpr unsigned vectorBytes = 16;

/// A verdict of 0 says that a reduction has the sequential result, and this one that only the host
/// can tell. Any other asks for a second pass, in which a sum is scaled down, and an extreme starts
/// anew at that stamp.
constexpr std::uint64_t hostDecides = ~std::uint64_t(0);

enum class Fault : std::uint8_t {
  None,
  FailingPath,
  OutOfBounds,
  Contention,
  ReadBeforeWrite,
  Order,
  Exhausted, ///< The levels of recursion, the arena or the log have run out.
  UnknownTarget,
  HostCode,
  Last = HostCode
};

} // namespace tornado::bundle

#endif
