// What the rules of OpenMP and OpenACC add to a loop that has their pragma. Where the host compiler
// ignores it, the loop is sequential, and the pragma only says that its iterations are independent.
#ifndef TORNADO_LIB_FRONTEND_CONSTRUCT_H
#define TORNADO_LIB_FRONTEND_CONSTRUCT_H

#include "Captures.h"
#include "DataSharing.h"

namespace tornado {

class Construct {
public:
  Construct(const MarkedLoop &marked, const Source &source);

  /// Whether the host compiler obeys its directive.
  bool isObeyed() const { return isLive; }
  bool hasDirective() const { return directive; }
  /// Whether it has only Tornado's pragma, so that one thread runs all of it.
  bool isMarkedOnly() const;
  /// Whether it lies in another loop that the host's threads share, and so takes no glue.
  bool isInSharedLoop() const;
  /// Throws Refusal if no glue can stand before it.
  void checkPlace() const;
  HostThreads threads() const;
  /// Whether it has places for each thread, of which a kernel uses the first thread's. Nobody has
  /// then said that its iterations keep apart.
  bool runsAsFirstThread() const;

  /// These throw Refusal.
  DataSharing sharing() const;
  std::vector<CapturedValue> findCaptures(CaptureFinder &finder) const;

  /// For the loop and all that it reaches. Throws Refusal, or else returns the directives there.
  std::vector<const Directive *> checkUses(llvm::ArrayRef<const clang::NamedDecl *> uses) const;

private:
  /// The globals that stand for a copy in this loop.
  std::set<std::string> replacedVariables(const DataSharing &copies) const;
  std::vector<CapturedValue> findCapturesOfEnclosure(CaptureFinder &finder) const;
  /// The `threadprivate` variables that are among these, or that the loop names.
  std::vector<const clang::NamedDecl *>
  threadPrivatesAmong(llvm::ArrayRef<const clang::NamedDecl *> uses) const;
  void checkThreadsState(llvm::ArrayRef<const clang::NamedDecl *> uses) const;
  [[noreturn]] void refuse(Reason reason, const std::string &cause) const;

  const MarkedLoop &marked;
  const Source &source;
  const Pragma &pragma;
  /// Null for a loop that has none, as one around a marked loop.
  const Directive *directive;
  bool isLive, isShared;
};

} // namespace tornado

#endif
