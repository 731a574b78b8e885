#include "tornado/Support/Refusal.h"

#include "tornado/Support/Cures.h"
#include "tornado/Support/Text.h"

namespace tornado {
namespace {

struct Description {
  const char *name, *cure;
};

Description describe(Reason reason) {
  switch (reason) {
  case Reason::Allocation:
    return {"allocation",
            "free each block in the iteration that allocates it, or allocate before the loop"};
  case Reason::ClangRejects:
    return {"clang-rejects", "move the loop to a file that Clang can compile too"};
  case Reason::CompilersDiffer:
    return {"compilers-differ", "keep code that depends on the compiler out of what the loop uses"};
  case Reason::Dependence:
    return {"dependence",
            "write to a second array, or name scratch variables in a 'private' clause"};
  case Reason::EarlyExit:
    return {"early-exit", "let every iteration run, and record the result in a variable"};
  case Reason::EvaluationOrder:
    return {"evaluation-order", "compute the operands in statements of their own"};
  case Reason::FewIterations:
    return {"few-iterations", "mark it, if it is worth a launch all the same"};
  case Reason::HiddenVariable:
    return {"hidden-variable", "pass the variable in as an argument, or make it a constant"};
  case Reason::HostFlag:
    return {"host-flag", "compile this file without that flag"};
  case Reason::IndirectCall:
    return {"indirect-call", "call the function by name, or pass it as a lambda to a template"};
  case Reason::InputOutput:
    return {"input-output", "store the values in an array, and print them after the loop"};
  case Reason::Instantiation:
    return {"instantiation", "give the template's argument a public name at namespace scope"};
  case Reason::InternalFault:
    return {"internal-fault", "report the fault, and try writing the loop in another way"};
  case Reason::MissingDefinition:
    return {"missing-definition",
            "define it in a header, or compile and link every file with --tornado-whole-program"};
  case Reason::OpenMpTeam:
    return {"openmp-team", "add --tornado-from=openmp, or use 'omp parallel for' on this loop"};
  case Reason::OtherConstruct:
    return {"other-construct", "give it one plain 'parallel for' or 'parallel loop' pragma"};
  case Reason::ThreadNumber:
    return {"thread-number", "declare what a thread has to itself inside the loop"};
  case Reason::Recursion:
    return {"recursion", "give its arrays a fixed size, or rewrite the recursion as a loop"};
  case Reason::Synchronisation:
    return {"synchronisation", "keep locks, barriers and state that threads share out of the loop"};
  case Reason::TooLarge:
    return {"too-large", "split the loop into several"};
  case Reason::TripCount:
    return {"trip-count", "compare a counter with a bound that is computed before the loop"};
  case Reason::UnknownExtent:
    return {"unknown-extent", "compute the section's bounds in variables before the loop"};
  case Reason::Unproved:
    return {"unproved", "mark it, if you know that its iterations are independent"};
  case Reason::UnsupportedCode:
    return {"unsupported-code", "move this out of the loop"};
  case Reason::UnsupportedType:
    return {"unsupported-type", "use float, double, or an integer of at most 64 bits"};
  case Reason::UntracedPointer:
    break;
  }
  return {"untraced-pointer", "use an index into an array instead of the pointer"};
}

} // namespace

const char *cureFor(std::string_view summary) {
  for (int index = 0; index <= int(Reason::UntracedPointer); ++index)
    if (summary.ends_with(Refusal{Reason(index), {}, ""}.summary()))
      return describe(Reason(index)).cure;
  return nullptr;
}

std::string Refusal::summary() const { return cause + " [tornado-" + describe(reason).name + ']'; }

std::vector<Diagnostic> Refusal::explain(const std::string &noun, const std::string &loopName,
                                         const Place &loop, Severity severity) const {
  std::vector<Diagnostic> group{
      {severity, place.line ? place : loop,
       noun + ' ' + quote(loopName) + " stays on the host: " + summary()}};
  group.insert(group.end(), notes.begin(), notes.end());
  group.push_back({Severity::Note, loop,
                   "to offload this " + noun + ", " + (cure ? cure : describe(reason).cure)});
  for (const Refusal &other : further) {
    std::vector<Diagnostic> own = other.explain(noun, loopName, loop, severity);
    group.insert(group.end(), own.begin(), own.end());
  }
  return group;
}

} // namespace tornado
