// What each object file of a whole program carries for the link step.
#ifndef TORNADO_LIB_TRANSLATOR_LINKDATA_H
#define TORNADO_LIB_TRANSLATOR_LINKDATA_H

#include "tornado/Bundle/Envelope.h"
#include "tornado/Frontend/Unit.h"
#include "tornado/Support/LoopCount.h"

namespace tornado {

/// A loop that calls a function of another file.
struct WaitingLoop {
  /// In the unit's bundle.
  unsigned index = 0, column = 0;
  Outlined outlined;
  /// Whether its glue keeps it on the host inside another team.
  bool excludesOthers = false;
};

/// A guard whose statement calls a function of another file, or through a pointer.
struct WaitingGuard {
  /// In the unit's bundle, and in the glue's table.
  unsigned function = 0, guard = 0, slot = 0;
  std::string statement;
  std::vector<OutlinedObject> objects;
  /// The symbols that its glue tests, and the one that says whether its own function has guards, if
  /// that is in question.
  std::vector<std::string> symbols;
  std::string ownerSymbol;
  /// Whether it initialises a static variable.
  bool isOnce = false;
  /// For the end of a variable.
  bool isLife = false, isNamed = false, mayBeReturned = false, hasSiblings = false,
       mayEndOtherwise = false;
};

/// For the report on time loops.
struct GuardedStatement {
  /// In the unit's bundle.
  unsigned function = 0, guard = 0;
  /// The module's name for that function.
  std::string owner;
  bool isInTimeLoop = false, isTentative = false, waitsForLink = false;
};

struct LinkData {
  std::string unitId, bitcode, bundle;
  /// The module's names for the globals that the unit's glue can find, in its order.
  std::vector<std::string> globals;
  FloatingPoint floatingPoint;
  /// Hand-written tasks count too.
  bool hasMarkedLoops = false;
  bool unwinds = false;
  LoopCount count;
  std::vector<WaitingLoop> loops;
  std::vector<WaitingGuard> guards;
  std::vector<GuardedStatement> statements;
  /// For each function that has guards if it reaches a marked loop: the symbols that say so.
  std::vector<std::vector<std::string>> tentativeSymbols;
  /// Those that have lost their bodies, because the host compiler may read them otherwise.
  std::vector<std::string> emptiedFunctions;
};

/// Gives the unit's own symbols names that no other unit has, and saves the module as it is then.
LinkData exportUnit(Unit &unit);

std::string writeLinkData(const LinkData &data);
/// Throws `bundle::FormatError`.
std::vector<LinkData> findLinkData(std::string_view program);

} // namespace tornado

#endif
