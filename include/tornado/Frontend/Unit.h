// All that later steps know of a translation unit. Nothing here refers to Clang's AST.
#ifndef TORNADO_FRONTEND_UNIT_H
#define TORNADO_FRONTEND_UNIT_H

#include "tornado/Bundle/DataType.h"
#include "tornado/Bundle/Origin.h"
#include "tornado/Frontend/Tokens.h"
#include "tornado/Support/Outlined.h"
#include "tornado/Support/Refusal.h"

#include <memory>
#include <set>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace tornado {

/// A variable from outside the loop, as the glue hands it to the runtime.
struct Capture {
  enum class Kind { Address, Copy, RegisterCopy, This, Extent, Pack };
  Kind kind = Kind::Address;
  /// Valid just before the loop.
  std::string expression;
  bool mayBeModified = false;
  bool hasSize = true;
  /// Whether `data()` and `size()` tell where its elements are.
  bool isContainer = false;
  /// For an array that the compilers see declared differently: a test that it has Clang's shape.
  std::string shapeTest{};
  bool isScalar = false;
  /// For a reduction by `&&` or `||`, which leaves 0 or 1 even if no iteration updates it.
  bool endsAsTruth = false;
  /// For a copy: the unit's relay that may take its place.
  std::optional<unsigned> relay{};
  /// For a container: whether a zero that may be read follows its elements.
  bool isString = false;
};

/// A variable, or a member of one, as a hand-written kernel would name it.
struct NamedData {
  std::string name;
  bundle::Holding holding = bundle::Holding::Number;
  bundle::DataType type;
  /// Its place in the variable, or if it is indirect in what the variable points to.
  std::int64_t offset = 0;
  bool isIndirect = false;
};

/// Something that Clang's code takes for granted, and that the glue has the host confirm.
struct Assumption {
  /// What to tell the user if it does not hold.
  std::string doubt;
  /// Any of these may be empty. The first is a constant expression that may name private members.
  std::string constant, test;
  /// A function of this file's, which must be the one that the program calls.
  std::string symbol;
};

/// Indices into a unit's assumptions.
using AssumptionSet = std::set<unsigned>;

/// One instantiation of a marked loop. A loop outside templates has one.
struct Instance {
  std::string templateArguments;
  std::uint64_t key = 0;
  std::optional<Refusal> refusal;
  Outlined outlined;
  /// For each of its objects.
  std::vector<std::vector<NamedData>> namedData;
};

/// What the glue has to allow for where the host compiler obeys the loop's own pragma.
struct HostThreads {
  /// Whether all threads of a team reach the loop, and the captures in which they have to agree.
  bool isShared = false;
  std::vector<std::string> agreed;
  /// Whether its updates have to be atomic for the threads of other teams too.
  bool excludesOthers = false;
  /// Whether the host compiler may keep its data on a device of its own.
  bool isOpenMpTarget = false, isOpenAcc = false;
  /// Whether it is a `target` that asks for a number of teams or of threads.
  bool sizesTeams = false;
};

/// The glue's variable that holds a launch's `tornado_shape`.
constexpr const char *launchShape = "tornado_launch_shape";

/// What the glue needs to call an explicit kernel again, for each work-item on the host.
struct KernelSignature {
  struct Parameter {
    std::string name;
    /// In C: a type that the end of the file can name, and that passes its value.
    std::string type;
    bool isPack = false;
  };
  std::string function;
  std::vector<Parameter> parameters;
};

/// One loop that is marked, or counts as such. An explicit kernel's body does.
struct Site {
  std::string name;
  Place place;
  bundle::Origin origin = bundle::Origin::Marked;
  HostThreads threads;
  /// For a fusion: its loops' sites, and their nests' depth.
  std::vector<unsigned> parts;
  unsigned depth = 1;
  /// For a fusion or a kernel.
  unsigned lastToken = 0;
  std::optional<KernelSignature> signature;
  /// The marked loop around this one.
  std::optional<unsigned> parent;
  /// The `for`, or a kernel's opening brace, unless no glue can stand before it.
  std::optional<unsigned> token;
  bool isInConstexpr = false;
  /// The guarded function whose frame lets its data stay on the device.
  std::optional<unsigned> frame;
  /// Expressions for the glue, or empty: the key of the instance, the `if` clause, and a test
  /// without side effects of whether the loop has an iteration.
  std::string key, condition, entryTest;
  std::vector<Capture> captures;
  std::vector<Instance> instances;
  AssumptionSet assumptions;
};

/// A variable of the glue's, in which a scalar passes from one loop to the only ones that read it.
struct Relay {
  /// The loop that leaves the value, and then the others.
  std::vector<unsigned> sites;
};

/// How logs and profiles say why all data comes back.
constexpr const char *constructOnHost =
    "the host runs an OpenMP or OpenACC construct that Tornado has not taken";

/// One instantiation of a statement of the host's.
struct HostStatement {
  /// Takes a pointer to each object. Null if the statement does nothing, or anything.
  llvm::Function *function = nullptr;
  /// If it may do anything: how logs and profiles say so, or empty.
  std::optional<std::string> obstacle;
  std::vector<OutlinedObject> objects;
  /// Whether a construct of OpenMP hands it to other threads.
  bool isThreaded = false;
};

/// A place for glue in a guarded function.
struct GuardPoint {
  /// Of those at one place, the earlier kinds come first.
  enum class Kind {
    Life,    ///< After a variable's declaration. Its statement is the destructor.
    OnceEnd, ///< After a declaration of static variables.
    TeamEnd,
    ScheduleEnd,
    ScheduleBegin,
    BeforeFork,  ///< For what an OpenMP region copies.
    Fork,        ///< Before the pragma of an OpenMP region.
    TeamBegin,   ///< After it.
    InBlock,     ///< Before a statement in a block.
    Once,        ///< The same for a declaration of static variables, which runs only once.
    Declaration, ///< The same, where only a declaration may stand.
    Alone,       ///< Before a statement that is the body of another.
    Expression,  ///< Before the condition or the step of a statement.
    Progress,    ///< After the condition of an outermost time loop. It guards nothing.
  };
  Kind kind = Kind::InBlock;
  unsigned token = 0;
  Edit::Position position = Edit::Position::Before;
  unsigned line = 0;
  /// Whether it lies in a loop that leads to marked loops, or in a function that one calls.
  bool isInTimeLoop = false;
  bool leadsToLoops = false;
  /// The schedule's name, the variable's if it can stay on a device, or that of a flag for `Once`.
  std::string name;
  /// A schedule's `resident` arrays, each as an address and a size.
  std::vector<std::pair<std::string, std::string>> resident;
  /// For `Progress`: the two sides of each comparison, and whether a jump may leave the loop.
  std::vector<std::string> operands;
  bool mayEndSooner = false;
  /// Of a variable: whether it may live on as the function's result, and whether its guard comes
  /// before the destructors of others that are declared with it.
  bool mayBeReturned = false, hasSiblings = false;
  /// Whether it may end without an exception although it lies in the place of that result.
  bool mayEndOtherwise = false;
  /// Of a marked loop, whose guard is needed only if it gets no kernel: its token, and what the
  /// guard assumes.
  std::optional<unsigned> markedLoop;
  AssumptionSet assumptions;
  std::vector<Capture> captures;
  /// For each instance of the function.
  std::vector<HostStatement> instances;
};

/// A function that reaches a marked loop, so that its own statements have to be guarded.
struct GuardedFunction {
  /// Its closing brace.
  Place end;
  /// Its opening brace, and its first token if it must always be inlined.
  unsigned bodyToken = 0;
  std::optional<unsigned> inlineToken;
  bool isDeclaredInline = false;
  /// The glue's expression for the instance, or empty, and each instance's value of it.
  std::string key;
  std::vector<std::optional<std::uint64_t>> instances;
  /// For each instance. Null if Clang has not emitted it.
  std::vector<llvm::Function *> code;
  std::vector<GuardPoint> points;
  /// The symbols that tell other files of its guards.
  std::vector<std::string> symbols;
  /// Whether the link step defines those, once it knows that the function reaches a marked loop.
  bool isTentative = false;
  /// Whether it has OpenMP's pragmas outside any region of its own, and whether it has regions.
  bool meetsTeam = false, startsTeam = false;
  /// Whether it has data directives, which do nothing unless the host compiler has a device.
  bool mapsForOpenMp = false, mapsForOpenAcc = false;
  AssumptionSet assumptions;
};

/// A variable that glue at the end of the file can name, or a function with its symbol.
struct Global {
  std::string expression;
  bool hasSize = true;
  std::vector<NamedData> namedData{};
  bool isFunction = false;
};

struct Unit {
  Unit();
  Unit(Unit &&) noexcept;
  ~Unit();

  /// Null if Clang could not compile the file.
  std::unique_ptr<llvm::Module> module;
  std::vector<Site> sites;
  std::vector<Relay> relays;
  std::vector<GuardedFunction> functions;
  /// The `schedule` pragmas that can have no effect, and why.
  std::vector<std::pair<Place, std::string>> idleSchedules;
  /// The functions that lead to marked loops and can have no guards, each with its name and why.
  std::vector<std::pair<Place, std::string>> unguardedFunctions;
  /// By name in the module.
  std::map<std::string, Global> globals;
  /// Functions of the module that the host compiler reads otherwise. Only for whole programs.
  std::set<std::string> divergentFunctions;
  /// The functions that could serve as signal handlers, by their symbols.
  std::map<std::string, llvm::Function *> possibleHandlers;
  /// What other files cannot reach: variables by their spelling, and heap blocks by the first and
  /// last token of the expression that allocates them.
  std::vector<std::string> unescapedVariables;
  std::vector<std::pair<unsigned, unsigned>> unescapedBlocks;
  /// Whether its functions run their cleanups when an exception passes.
  bool unwinds = false;
  /// Whether OpenMP's loops count as marked, so that its glue can ask for the host's teams.
  bool followsTeams = false;
  std::vector<Assumption> assumptions;
  /// Those of the module's other definitions, on which any kernel of a whole program may rest.
  AssumptionSet exportedAssumptions;
  FloatingPoint floatingPoint;

  TokenStream stream;
  /// Edits and statements that fix closures' layouts and give types their identities.
  std::vector<Edit> edits;
  std::vector<std::string> typeNamings;
};

} // namespace tornado

#endif
