// The host code that calls the runtime, and the two ways of putting it into the user's program.
#ifndef TORNADO_CODEGEN_GLUE_H
#define TORNADO_CODEGEN_GLUE_H

#include "tornado/Frontend/Unit.h"

namespace tornado {

/// How a site's glue calls the runtime.
enum class SiteUse {
  None,    ///< Not at all.
  Counted, ///< Only to say that the loop runs on the host.
  Launched,
};

/// How a guard's glue calls the runtime.
struct GuardUse {
  /// Its number in its function, or nothing if it has no effect.
  std::optional<unsigned> number;
  bool needsObjects = false, handsOver = false;
  /// The symbols that say whether its callees have guards.
  std::set<std::string> symbols;
  /// If the link step makes it anew: its place in the table that says whether it then hands over.
  std::optional<unsigned> linkSlot;
};

struct GlueInput {
  bool isCxx = false;
  /// Whether the glue goes into source that is yet to be preprocessed.
  bool isSource = false;
  bool wrapsLibraries = false;
  std::vector<SiteUse> sites;
  /// For each point of each guarded function.
  std::vector<std::vector<GuardUse>> guards;
  /// The tokens of the loops that have no kernel, and whose guards bring back what they need.
  std::set<unsigned> guardedLoops;
  /// In the order of the bundle's indices.
  std::vector<Global> globals;
  std::string bundle;
  /// For a whole program: what names this unit's symbols, and what the link step needs of it.
  std::string unitId, linkData;
  /// The sites whose kernels the link step makes, from the definitions of all units.
  std::set<unsigned> waitingSites;
  /// The symbols of the functions that, as signal handlers, reach nothing that a device can have.
  std::vector<std::string> harmlessHandlers;
};

struct Glue {
  std::string prologue, epilogue;
  std::vector<Edit> edits;
};

Glue makeGlue(const Unit &unit, const GlueInput &input);

/// A unit's loops as the link step has finished them.
struct LinkedUnit {
  std::string unitId, bundle;
  /// By `GuardUse::linkSlot`.
  std::vector<bool> handsOver;
};

/// A global of the whole program.
struct LinkedGlobal {
  std::string unitId;
  unsigned index = 0;
};

/// A C file that makes each unit's glue use the finished bundle.
std::string makeLinkedGlue(const std::vector<LinkedUnit> &units,
                           const std::vector<LinkedGlobal> &globals,
                           const std::set<std::string> &guardSymbols,
                           const std::vector<std::string> &allUnitIds);

/// Keeps every token on its line, so that debug information stays right.
std::string spliceIntoHostOutput(std::string_view hostOutput, const TokenStream &stream,
                                 const Glue &glue);

/// Edits the original text. Headers and macro calls that hold an edit are written out in full.
/// `folder` is where the result will be kept, or empty if that is beside the original.
std::string rewriteSource(const TokenStream &stream, const Glue &glue, const std::string &folder);

} // namespace tornado

#endif
