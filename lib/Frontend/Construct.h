// What the rules of OpenMP and OpenACC add to a loop that has their pragma. Where the host compiler
// ignores it, the loop is sequential, and only `private` means anything.
#ifndef TORNADO_LIB_FRONTEND_CONSTRUCT_H
#define TORNADO_LIB_FRONTEND_CONSTRUCT_H

#include "Captures.h"

namespace tornado {

class Construct {
public:
  Construct(const MarkedLoop &marked, const Source &source);

  /// Whether the host compiler obeys its directive.
  bool isObeyed() const { return isLive; }
  bool hasDirective() const { return directive; }
  /// Whether it lies in another loop that the host's threads share, and so takes no glue.
  bool isInSharedLoop() const;
  /// Throws Refusal if no glue can stand before it.
  void checkPlace() const;
  HostThreads threads() const;

  /// The variables of which each iteration may have its own.
  std::set<std::string> privates() const;
  /// Throws Refusal.
  std::vector<CapturedValue> findCaptures(CaptureFinder &finder) const;

  /// For the loop and all that it reaches. Throws Refusal, or else returns the directives there.
  std::vector<const Directive *> checkUses(llvm::ArrayRef<const clang::NamedDecl *> uses) const;

private:
  bool isPerThread(const clang::ValueDecl *variable) const;
  void refuseThreadNumbers() const;
  [[noreturn]] void refuse(Reason reason, const std::string &cause) const;

  const MarkedLoop &marked;
  const Source &source;
  const Pragma &pragma;
  /// Null for a loop that has none.
  const Directive *directive;
  bool isLive, isShared;
};

} // namespace tornado

#endif
