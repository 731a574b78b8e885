// All that later steps know of a translation unit. Nothing here refers to Clang's AST.
#ifndef TORNADO_FRONTEND_UNIT_H
#define TORNADO_FRONTEND_UNIT_H

#include "tornado/Frontend/Tokens.h"
#include "tornado/Support/Outlined.h"
#include "tornado/Support/Refusal.h"

#include <memory>
#include <set>

namespace llvm {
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
};

/// One instantiation of a marked loop. A loop outside templates has one.
struct Instance {
  std::string templateArguments;
  std::uint64_t key = 0;
  std::optional<Refusal> refusal;
  Outlined outlined;
};

/// One `parallel` pragma.
struct Site {
  std::string name;
  Place place;
  /// The marked loop around this one.
  std::optional<unsigned> parent;
  /// The `for`, unless no glue can stand before it.
  std::optional<unsigned> token;
  bool isInConstexpr = false;
  /// Expressions for the glue, or empty: the key of the instance, the `if` clause, and a test
  /// without side effects of whether the loop has an iteration.
  std::string key, condition, entryTest;
  std::vector<Capture> captures;
  std::vector<Instance> instances;
};

/// A variable that glue at the end of the file can name.
struct Global {
  std::string expression;
  bool hasSize = true;
};

struct Unit {
  Unit();
  Unit(Unit &&) noexcept;
  ~Unit();

  /// Null if Clang could not compile the file.
  std::unique_ptr<llvm::Module> module;
  std::vector<Site> sites;
  std::vector<Place> schedules;
  /// By name in the module.
  std::map<std::string, Global> globals;
  /// Functions of the module that the host compiler reads otherwise. Only for whole programs.
  std::set<std::string> divergentFunctions;
  FloatingPoint floatingPoint;

  TokenStream stream;
  /// Edits and statements that fix closures' layouts and give types their identities.
  std::vector<Edit> edits;
  std::vector<std::string> typeNamings;
};

} // namespace tornado

#endif
