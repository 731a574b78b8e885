#include "tornado/Analysis/Analyses.h"

#include "tornado/Analysis/Pseudo.h"
#include "tornado/Support/Outlined.h"
#include "tornado/Support/OutputFunctions.h"
#include "tornado/Support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Regex.h>

using namespace llvm;

namespace tornado {
namespace {

Refusal refusalOfCall(const CallBase &call) {
  Place place = placeOf(&call);
  if (call.isInlineAsm())
    return {Reason::UnsupportedCode, place, "it contains inline assembly"};
  const auto *callee = dyn_cast<Function>(call.getCalledOperand());
  if (!callee)
    return {Reason::IndirectCall, place, "it makes a virtual call, or a call through a pointer"};

  std::string name = readableName(*callee);
  std::string calls = "it calls " + quote(name);
  if (callee->hasFnAttribute("tornado-recursive"))
    return {Reason::Recursion, place,
            calls + ", which is recursive and has an array of variable length"};
  if (Attribute limit = call.getFnAttr("tornado-too-large"); limit.isValid())
    return {Reason::TooLarge, place,
            calls + ", which makes it too large once inlined: " + limit.getValueAsString().str()};
  if (asksForThread(&call))
    return {Reason::ThreadNumber, place,
            quote(name) + " depends on the number of the thread that runs an iteration"};
  if (isCallOf(&call, marker::barrier))
    return {Reason::Synchronisation, place,
            "this pragma has a meaning only for the host's threads"};
  if (isWithheld(*callee))
    return Refusal{Reason::Synchronisation, place,
                   calls + " of another file, which " +
                       callee->getFnAttribute(attribute::needsThreads).getValueAsString().str()}
        .curedBy("give the loop a version of that function without OpenMP or OpenACC");
  if (callee->hasFnAttribute(attribute::divergent))
    return Refusal{Reason::CompilersDiffer, place,
                   calls + " of another file, which the host compiler may not read as Clang does"}
        .curedBy("call that function from a marked loop in its own file, to see what differs");
  static const Regex allocation(
      "^(operator (new|delete)|(m|c|re)alloc$|free$|aligned_alloc|posix_memalign|strn?dup)");
  static const Regex stream("printf|scanf|^f?(put|get)(s|c|char)$|^f(write|read|flush|open|close)$|"
                            "^(read|write|perror)$|^std::.*(stream|operator<<|operator>>|endl)");
  static const Regex generator("^(s?rand(om)?|[dlm]rand48)$");
  static const Regex lock("^(pthread_(mutex|spin)_|mtx_|omp_(set|unset|test)_(nest_)?lock)");
  static const Regex sharedState("^(pthread_|omp_|__cxa_guard|__atomic_)");
  if (allocation.match(name))
    return {Reason::Allocation, place, calls + ", which allocates or frees memory"};
  if (stream.match(name) || isOutputFunction(callee->getName()))
    return {Reason::InputOutput, place, calls + ", which does input or output"};
  Refusal shares{Reason::Synchronisation, place,
                 calls + ", which works on state that threads share"};
  if (generator.match(name))
    return std::move(shares).curedBy(
        "seed a generator in each iteration, with 'rand_r' or <random>");
  if (lock.match(name))
    return std::move(shares).curedBy("update with '#pragma tornado atomic' in place of the lock");
  if (sharedState.match(name))
    return shares;
  if (callee->isIntrinsic() || !callee->isDeclaration())
    return {Reason::UnsupportedCode, place, calls + ", which cannot be compiled for a device"};
  Refusal missing{Reason::MissingDefinition, place, calls + ", whose definition is not visible"};
  if (callee->hasFnAttribute(attribute::standard))
    missing.cure =
        "write that library function's work out in your own code, or do it outside the loop";
  return missing;
}

/// Names the functions of a library through which the user's line leads to the instruction.
std::vector<Diagnostic> callsLeadingTo(const Instruction &instruction) {
  const Place users = placeOf(&instruction);
  const DILocation *innermost = instruction.getDebugLoc().get();
  std::string chain;
  for (const DILocation *at = innermost;
       at && !(at->getLine() == users.line && at->getFilename() == users.file);
       at = at->getInlinedAt())
    chain.insert(0, quote(at->getScope()->getSubprogram()->getName().split('<').first) +
                        (chain.empty() ? "" : ", then "));
  if (chain.empty())
    return {};
  return {{Severity::Note,
           {innermost->getFilename().str(), innermost->getLine(), 0},
           "that is here, reached through " + chain}};
}

/// Gathers what is wrong with a loop, so that the user does not find it out step by step.
class Objections {
public:
  void add(const Instruction &instruction, Refusal refusal) {
    constexpr std::size_t mostShown = 8;
    if (found.size() == mostShown || std::ranges::count(found, refusal.cause, &Refusal::cause))
      return;
    refusal.notes = callsLeadingTo(instruction);
    found.push_back(std::move(refusal));
  }

  void addType(const Instruction &instruction, Type *type) {
    if (nodeBits(type) || type->isVoidTy() || type->isLabelTy() || type->isMetadataTy())
      return;
    std::string name = type->isX86_FP80Ty()        ? "'long double'"
                       : type->isFloatingPointTy() ? "a floating-point type that devices lack"
                       : type->isIntegerTy()
                           ? "an integer of more than 64 bits in a way that Tornado cannot split"
                           : "a vector or aggregate value that Tornado cannot split";
    add(instruction, {Reason::UnsupportedType, placeOf(&instruction), "it uses " + name});
  }

  void refuse() {
    if (found.empty())
      return;
    // A switch before a function of another file may be all that needs a thread's number.
    if (any_of(found, std::mem_fn(&Refusal::needsOtherFiles)))
      std::erase_if(found, [](const Refusal &each) { return each.reason == Reason::ThreadNumber; });
    // What another file could cure comes last, because that would not cure the rest.
    std::rotate(found.begin(), find_if_not(found, std::mem_fn(&Refusal::needsOtherFiles)),
                found.end());
    Refusal first = std::move(found.front());
    first.further.assign(found.begin() + 1, found.end());
    throw std::move(first);
  }

private:
  std::vector<Refusal> found;
};

bool isPrintableIntrinsic(Intrinsic::ID id) {
  return is_contained({Intrinsic::smin, Intrinsic::smax, Intrinsic::umin, Intrinsic::umax,
                       Intrinsic::abs, Intrinsic::ctpop, Intrinsic::ctlz, Intrinsic::cttz,
                       Intrinsic::is_fpclass, Intrinsic::lifetime_start},
                      id);
}

} // namespace

std::string readableName(const Function &function) {
  std::string symbol = function.getName().split('.').first.str();
  ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(symbol.c_str()) || !demangler.isFunction())
    return function.isIntrinsic() ? function.getName().str() : symbol;
  auto take = [](char *text) {
    return std::string(std::unique_ptr<char, decltype(&std::free)>(text, std::free).get());
  };
  std::string scope;
  int depth = 0;
  for (char letter : take(demangler.getFunctionDeclContextName(nullptr, nullptr))) {
    depth += letter == '<';
    if (depth == 0)
      scope += letter;
    depth -= letter == '>' && depth > 0;
  }
  return (scope.empty() ? "" : scope + "::") +
         take(demangler.getFunctionBaseName(nullptr, nullptr));
}

std::string mathFunctionOf(const Function &callee) {
  static const StringMap<StringRef> functions = [] {
    StringMap<StringRef> table{{"minnum", "fmin"},
                               {"maxnum", "fmax"},
                               {"nearbyint", "rint"},
                               {"roundeven", "rint"},
                               {"scalbn", "ldexp"}};
    for (StringRef name :
         split("acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh "
               "erf erfc exp exp10 exp2 expm1 fabs fdim floor fma fmax fmin fmod "
               "hypot ilogb ldexp lgamma log log10 log1p log2 logb nextafter pow "
               "remainder rint round sin sinh sqrt tan tanh tgamma trunc",
               ' '))
      table[name] = name;
    return table;
  }();
  if (callee.arg_empty() || !callee.getArg(0)->getType()->isFloatingPointTy())
    return "";
  StringRef name = callee.getName();
  if (name.consume_front("llvm."))
    name = name.split('.').first;
  else if (callee.getArg(0)->getType()->isFloatTy() && !name.consume_back("f"))
    return "";
  return callee.isDeclaration() ? functions.lookup(name).str() : "";
}

std::string mathFunctionOf(const CallBase &call) {
  return call.getCalledFunction() ? mathFunctionOf(*call.getCalledFunction()) : "";
}

bool asksForThread(const Value *value) { return isCallOf(value, "omp_get_thread_num"); }

bool deviceCanMake(const CallBase &call) {
  return isa<IntrinsicInst>(call) || pseudoKind(&call) || !mathFunctionOf(call).empty() ||
         (call.getCalledOperand()->getName().starts_with("__tornado_") &&
          !isCallOf(&call, marker::barrier));
}

bool isWithheld(const Function &function) {
  return function.isDeclaration() && function.hasFnAttribute(attribute::needsThreads);
}

void refuseHostCode(Function &function) {
  Objections objections;
  for (Instruction &instruction : instructions(function)) {
    for (Value *operand : instruction.operands())
      if (operand->getType()->isX86_FP80Ty())
        objections.addType(instruction, operand->getType());
    if (instruction.isVolatile())
      objections.add(
          instruction,
          Refusal{Reason::Synchronisation, placeOf(&instruction), "it uses a volatile object"}
              .curedBy("use a plain variable, with '#pragma tornado atomic' if need be"));
    auto *call = dyn_cast<CallBase>(&instruction);
    // A device's function leaves the sign nowhere.
    if (call && mathFunctionOf(*call) == "lgamma" && function.getParent()->getNamedValue("signgam"))
      objections.add(*call,
                     Refusal{Reason::Synchronisation, placeOf(call),
                             "it calls 'lgamma', which sets 'signgam', and the program uses that"}
                         .curedBy("find the sign without 'signgam'"));
    if (call && !deviceCanMake(*call))
      objections.add(*call, refusalOfCall(*call));
  }
  objections.refuse();
}

void refuseUnprintable(Function &function) {
  refuseHostCode(function);
  Objections objections;
  for (Instruction &instruction : instructions(function)) {
    if (isa<AtomicCmpXchgInst>(instruction) ||
        (isa<ExtractValueInst>(instruction) && isa<AtomicCmpXchgInst>(instruction.getOperand(0))))
      continue;
    objections.addType(instruction, instruction.getType());
    for (Value *operand : instruction.operands())
      objections.addType(instruction, operand->getType());
    if (auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction))
      if (!isPrintableIntrinsic(intrinsic->getIntrinsicID()) && mathFunctionOf(*intrinsic).empty())
        objections.add(instruction, refusalOfCall(*intrinsic));
    if (isa<IndirectBrInst, CallBrInst, VAArgInst, AddrSpaceCastInst>(instruction))
      objections.add(instruction,
                     {Reason::UnsupportedCode, placeOf(&instruction),
                      "it needs the instruction " + quote(instruction.getOpcodeName())});
  }
  objections.refuse();
}

Loop &rootLoop(const LoopInfo &loops) {
  if (loops.getTopLevelLoops().size() != 1)
    throw Refusal{Reason::TripCount,
                  {},
                  loops.empty() ? "it never completes an iteration"
                                : "its start or bound takes a loop to compute"};
  return **loops.begin();
}

} // namespace tornado
