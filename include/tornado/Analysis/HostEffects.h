// Finds what a statement of the host's does to memory, in terms of what is known just before it.
#ifndef TORNADO_ANALYSIS_HOSTEFFECTS_H
#define TORNADO_ANALYSIS_HOSTEFFECTS_H

#include "tornado/Analysis/Expressions.h"
#include "tornado/Bundle/Guards.h"
#include "tornado/Support/Outlined.h"

#include <functional>
#include <set>

namespace llvm {
class CallBase;
class DominatorTree;
class Function;
class GlobalValue;
class LoopInfo;
class ScalarEvolution;
} // namespace llvm

namespace tornado {

/// Globals with this prefix only keep a statement's results alive.
constexpr const char *sinkPrefix = "__tornado_sink";

struct GlobalNames {
  std::function<bool(const llvm::GlobalValue &)> has;
  std::function<Index(const llvm::GlobalValue &)> indexOf;
};

struct HostEffects {
  bundle::Guard guard;
  /// The symbols that say whether its callees in other files have guards.
  std::set<std::string> symbols;
  /// Whether the other files of a whole program could tell more.
  bool callsElsewhere = false;
  /// Whether all its callees have been followed, and it means the same in any thread.
  bool isSelfContained = false;

  static HostEffects unknown(std::string phrase = "") {
    HostEffects anything;
    anything.guard.effects.push_back({.phrase = std::move(phrase)});
    return anything;
  }
};

/// Whether a call of a constructor follows a copy of its initialisers.
bool standsForBody(const llvm::CallBase &call);

struct LoopAnalyses {
  llvm::ScalarEvolution &evolution;
  llvm::DominatorTree &dominators;
  llvm::LoopInfo &loops;
};

/// For a function in which all that can be has been inlined. It is left unfit to run.
HostEffects findHostEffects(llvm::Function &function, const std::vector<OutlinedObject> &objects,
                            const GlobalNames &globals, LoopAnalyses analyses);

/// What a call does through one of its arguments.
struct CallEffect {
  bundle::Effect::Kind kind;
  llvm::Value *pointer = nullptr;
  /// The bytes are `scale` times these. With no factor and no scale they are not known.
  std::vector<llvm::Value *> factors{};
  std::uint64_t scale = 0;
  /// Whether `pointer` is that of a `std::string`, whose characters are meant.
  bool isOnCharacters = false;
};

struct KnownCall {
  std::vector<CallEffect> effects;
  enum class Result {
    Unknown,
    Fresh,       ///< Memory that no kernel has used yet.
    LibraryData, ///< Tables of the library's, and the pointers in them.
    Within,      ///< The library's own memory, or that of an argument.
  };
  /// Where a pointer that it returns leads.
  Result result = Result::Unknown;
};

/// Knows most functions of the C and C++ libraries, and the common ones of MPI.
std::optional<KnownCall> describeCall(const llvm::CallBase &call);

} // namespace tornado

#endif
