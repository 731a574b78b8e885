#include "Math.h"

#include "tornado/Analysis/Analyses.h"
#include "tornado/Analysis/Pseudo.h"
#include "tornado/Support/Text.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;

namespace tornado {
namespace {

struct RefinedFunction {
  StringRef name;
  bool isBinary;
  /// The parts of Math.cl that its own part uses, apart from the tests of digits.
  std::vector<StringRef> parts;
};

/// Declares the test and the refinement, and returns the end of their names. Empty if there are
/// none.
std::string requireRefinement(Program &program, const std::string &function, const Type *type) {
  static const RefinedFunction functions[] = {
      {"cbrt", false, {}},
      {"exp10", false, {"pairs", "wide logarithm", "refined power"}},
      {"exp2", false, {}},
      {"hypot", true, {"pairs"}},
      {"log", false, {"pairs", "wide logarithm"}},
      {"log10", false, {"pairs", "wide logarithm", "whole logarithm"}},
      {"log2", false, {"pairs", "wide logarithm", "whole logarithm"}},
      {"pow", true, {"pairs", "wide logarithm", "refined power"}},
      {"tgamma", false, {"pairs"}}};
  const auto *found =
      find_if(functions, [&](const RefinedFunction &own) { return own.name == function; });
  if (found == std::end(functions))
    return "";

  bool isSingle = type->isFloatTy();
  std::string suffix = '_' + memoryTypeName(type);
  auto define = [&](StringRef part) {
    program.define(part.str() + suffix,
                   fill(helperText(part),
                        {{"type", typeName(type)},
                         {"t", suffix},
                         {"word", isSingle ? "uint" : "ulong"},
                         {"digits", isSingle ? "24" : "53"},
                         {"epsilon", isSingle ? "FLT_EPSILON" : "DBL_EPSILON"},
                         {"ln2", isSingle ? "0x1.62e43p-1f, -0x1.05c61p-29f"
                                          : "0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56"}}));
  };
  define("digits");
  for_each(found->parts, define);
  define(function);
  program.define(
      "exact " + function + suffix,
      fill(helperText("exact"), {{"type", typeName(type)},
                                 {"function", function},
                                 {"t", suffix},
                                 {"parameter", found->isBinary ? ", " + typeName(type) + " y" : ""},
                                 {"argument", found->isBinary ? ", y" : ""}}));
  return function + suffix;
}

} // namespace

std::string exactFunction(Program &program, const std::string &function, const Type *type) {
  std::string name = requireRefinement(program, function, type);
  return name.empty() ? function : "exact_" + name;
}

CallInst *cofunctionOf(Instruction &instruction) {
  auto *call = dyn_cast<CallInst>(&instruction);
  std::string own = call ? mathFunctionOf(*call) : "";
  if ((own != "sin" && own != "cos") || isa<Constant>(call->getArgOperand(0)))
    return nullptr;
  SmallVector<CallInst *> others;
  for (User *user : call->getArgOperand(0)->users())
    if (auto *other = dyn_cast<CallInst>(user);
        other && other != call && other->getParent() == call->getParent() &&
        is_contained({"sin", "cos"}, mathFunctionOf(*other)))
      others.push_back(other);
  return others.size() == 1 && mathFunctionOf(*others[0]) != own ? others[0] : nullptr;
}

std::string quickFunction(Program &program, const CallInst &call) {
  constexpr const char *values[] = {"quick_root",     "quick_inverse_root", "quick_inverse",
                                    "quick_quotient", "quick_sine",         "quick_cosine"},
                       *tests[] = {"is_moderate",  "is_moderate",       "is_moderate_size",
                                   "are_moderate", "is_moderate_angle", "is_moderate_angle"};
  std::uint64_t kind = constantArgument(&call);
  program.require(Quick(kind) >= Quick::Sine ? "quick sines" : "quick roots and quotients");
  return (isPseudo(&call, Pseudo::Quick) ? values : tests)[kind];
}

std::string exactNegation(Program &program, const Type *type) {
  std::string name = "negated_" + memoryTypeName(type);
  program.define(name,
                 fill(helperText("negated"), {{"name", name},
                                              {"type", typeName(type)},
                                              {"word", type->isFloatTy() ? "uint" : "ulong"}}));
  return name;
}

std::string refineLanes(Program &program, const std::string &function, const Type *type,
                        const std::string &results, ArrayRef<std::string> arguments) {
  std::string name = requireRefinement(program, function, type);
  if (name.empty())
    return "";
  return fill(
      "REFINE_LANES(${results}, may_be_exact_${name}(${arguments}), refine_${name}(${arguments}));",
      {{"results", results},
       {"name", name},
       {"arguments", join(arguments, "[lane], ") + "[lane], " + results + "[lane]"}});
}

} // namespace tornado
