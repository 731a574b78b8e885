// What the host's own statements do to memory, so that data can stay on a device between loops.
#ifndef TORNADO_BUNDLE_GUARDS_H
#define TORNADO_BUNDLE_GUARDS_H

#include "tornado/Bundle/Expression.h"

#include <string>
#include <vector>

namespace tornado::bundle {

struct Effect {
  enum class Kind : std::uint8_t {
    Read,
    ReadText,  ///< Up to a zero byte.
    Write,     ///< May read and may write.
    Overwrite, ///< Certainly writes all the bytes.
    Release,   ///< May read them, and may free them.
    Free,      ///< Certainly frees them. Without `bytes`, they are a block from `malloc`.
    Delete,    ///< The same for `new`.
    Wait,      ///< Reads a clock.
    Foreign,   ///< Calls a function that the compiler did not see, perhaps with `address`.
    External,  ///< The same for a function that has guards if its own file was compiled with them.
    Unknown,
    /// Ends receives that were begun earlier. They change only bytes that the program has left
    /// alone since.
    Arrive,
    /// The rest may do anything if the program has hooked itself in. They are library calls on any
    /// `FILE`, on a standard one, on an `ostream`, towards `std::terminate` or of MPI; what may
    /// synchronise with another thread; and `exit`.
    File,
    StandardFile,
    Stream,
    Terminate,
    Message,
    Synchronise,
    Exit,
    Last = Exit
  };
  /// The bytes recur `count` times, `stride` apart.
  struct Repeat {
    Index stride = none, count = none;
    auto operator<=>(const Repeat &) const = default;
  };
  /// Where pointers lie, as offsets from another pointer.
  struct InnerTable {
    Index start = none;
    std::vector<Repeat> repeats{};
    auto operator<=>(const InnerTable &) const = default;
  };

  Kind kind = Kind::Unknown;
  /// `none` stands for always, and for anywhere.
  Index condition = none, address = none;
  Index bytes = none;
  std::vector<Repeat> repeats{};
  /// For an address that cannot be foreseen exactly: a pointer into the object that it lies in, and
  /// whether that is a static variable.
  Index object = none;
  bool isStatic = false;
  /// For code that cannot be followed: how logs and profiles name it, or empty.
  std::string phrase{};
  /// It cannot come before a load that has a lower position.
  unsigned position = 0;
  /// Whether the address and the repeats are those of pointers, whose objects are meant.
  bool isThroughTable = false;
  /// The tables that those pointers lead through first, outermost first.
  std::vector<InnerTable> innerTables{};

  auto operator<=>(const Effect &) const = default;
};

/// What makes the program's data come back, if nothing better is known.
constexpr const char *unseenCode = "the host runs code that Tornado cannot follow";
constexpr const char *unseenTarget = "the host calls through a pointer that Tornado cannot follow";

inline const char *phraseFor(const Effect &effect) {
  return effect.phrase.empty() ? unseenCode : effect.phrase.c_str();
}

/// A load that may come after a write or a call.
struct LateLoad {
  Index node = none;
  unsigned position = 0;
};

/// The effects of one statement, as they can be foreseen just before it.
struct Guard {
  unsigned line = 0;
  /// The sizes that the compiler assumed for the glue's objects. 0 stands for any size.
  std::vector<std::uint64_t> objectSizes;
  std::vector<Node> nodes;
  std::vector<Effect> effects;
  /// The loads that hold only while a guarded callee leaves their bytes alone.
  std::vector<Index> loadsCalleesMayChange;
  /// The same for the statement's own effects.
  std::vector<LateLoad> loadsItMayChange;
  /// Whether it calls guarded functions. They take over the data where it is, or learn why not.
  bool handsOver = false;
  /// Whether it is for the end of a variable that the function always returns. Its objects are that
  /// variable's start and end.
  bool endsResult = false;
};

/// A function whose statements have guards, or one instantiation of it.
struct GuardedFunction {
  std::string file;
  /// Where it ends.
  unsigned line = 0;
  Index number = 0;
  std::uint64_t instance = 0;
  std::vector<Guard> guards;
};

} // namespace tornado::bundle

#endif
