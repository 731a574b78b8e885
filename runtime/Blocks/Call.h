// One call of a library's function, which stands among marked loops as one of them.
#ifndef TORNADO_RUNTIME_BLOCKS_CALL_H
#define TORNADO_RUNTIME_BLOCKS_CALL_H

#include "Blocks/Calls.h"
#include "Blocks/Operands.h"
#include "Guards/Thread.h"

namespace tornado::runtime {

/// Enters the wrapper as a guarded function. The members that return an `int` give what the
/// wrapper is to be told, and leave the function if that is 1.
class LibraryCall {
public:
  struct Rules {
    /// Whether the result may be in the place of an input.
    bool allowsOverlap = false;
    /// Whether the host's function may change its inputs.
    bool hostWritesAll = false;
  };

  explicit LibraryCall(tornado_call &call);

  /// For a small argument that comes by address.
  void fetch(const void *address, std::size_t bytes);
  /// For a host's function that may touch anything.
  void giveAllToHost();

  int run(const Routine &routine, std::span<const Argument> arguments, Rules rules);
  /// For a call that is not understood, which is no fallback.
  int decline(const char *reason);

private:
  struct Site {
    Properties properties;
    Account account;
  };

  const Site &findSite();
  Cause because(const char *phrase) const;
  /// Null if it has run on a device, and otherwise why the host is the choice.
  const char *offer(const Routine &routine, const Operands &operands, Rules rules);
  void execute(const Routine &routine, const Operands &operands, Device &device);
  void reportFallback(const Fallback &fallback);
  void reportHost(std::string_view reason);

  KeptErrno keptErrno;
  tornado_call &call;
  Thread &thread;
  OutsideTeam outside;
  Residency &residency;
  /// Whether the caller has guards, and so lets data stay.
  bool isGuarded;
  const GuardedCaller &guardedCaller;
  const Site *site = nullptr;
  std::unique_ptr<Site> ofTask;
  bool isAutomatic = false;
};

} // namespace tornado::runtime

#endif
