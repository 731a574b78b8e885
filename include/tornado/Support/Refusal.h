// Why a marked loop gets no kernel. Each reason has a section in docs/diagnostics.md.
#ifndef TORNADO_SUPPORT_REFUSAL_H
#define TORNADO_SUPPORT_REFUSAL_H

#include "tornado/Support/Diagnostic.h"

#include <string_view>

namespace tornado {

enum class Reason {
  Allocation,
  ClangRejects,
  CompilersDiffer,
  Dependence,
  EarlyExit,
  EvaluationOrder,
  FewIterations,
  HiddenVariable,
  HostFlag,
  IndirectCall,
  InputOutput,
  Instantiation,
  InternalFault,
  MissingDefinition,
  OpenMpTeam,
  OtherConstruct,
  Recursion,
  Synchronisation,
  ThreadNumber,
  TooLarge,
  TripCount,
  UnknownExtent,
  Unproved,
  UnsupportedCode,
  UnsupportedType,
  UntracedPointer,
};

/// Thrown by the step that gives up on a loop. It never passes through LLVM's or Clang's frames.
struct Refusal {
  Reason reason;
  Place place;
  std::string cause;
  std::vector<Diagnostic> notes = {};
  /// What else the same step has found.
  std::vector<Refusal> further = {};
  /// In place of its reason's, which has to suit every cause.
  const char *cure = nullptr;

  Refusal curedBy(const char *own) && {
    cure = own;
    return std::move(*this);
  }

  /// Whether the rest of a whole program may cure it.
  bool needsOtherFiles() const {
    return reason == Reason::MissingDefinition || reason == Reason::IndirectCall;
  }
  /// The cause and the stable name of its reason.
  std::string summary() const;
  /// A warning or an error at the cause, and notes that point at the loop and give the cure.
  std::vector<Diagnostic> explain(const std::string &noun, const std::string &loopName,
                                  const Place &loop, Severity severity) const;
};

} // namespace tornado

#endif
