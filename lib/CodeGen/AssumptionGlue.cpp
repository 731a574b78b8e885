// The glue in which the host confirms what kernels and guards assume. It stands at the end of the
// file, where all types are complete, and nearly all of it folds to a constant.
#include "GlueParts.h"

#include "tornado/Support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace tornado {
namespace {

constexpr const char *doubtDeclaration = "const char *tornado_doubt_of(unsigned tornado_user)";

/// The arguments of an explicit instantiation may name private members, and its friend carries
/// their value out.
constexpr const char *claimTemplates = R"(namespace {
template <unsigned> struct tornado_claim {};
template <unsigned TornadoN, bool TornadoHolds> struct tornado_verdict { friend bool tornado_holds(tornado_claim<TornadoN>) { return TornadoHolds; } };
}
)";

constexpr const char *cxxClaim = R"(namespace {
${quiet} bool tornado_holds(tornado_claim<${n}>);
template struct tornado_verdict<${n}, (${constant})>;
}
)";

/// An alias always means this file's definition. The compiler must not know the other address.
constexpr const char *definitionClaim =
    R"(extern ${c}void tornado_called${n}(void) __asm__(${symbol});
static void tornado_defined${n}(void) __attribute__((__alias__(${symbol})));
static void (*const volatile tornado_address${n})(void) = tornado_called${n};
)";

std::string unitDoubt(const std::string &unitId) { return "tornado_unit_doubt_" + unitId; }

class AssumptionWriter {
public:
  AssumptionWriter(const Unit &unit, bool isCxx) : unit(unit), isCxx(isCxx) {}

  /// Statements that return the first doubt.
  std::string checksOf(const AssumptionSet &assumptions) {
    std::string text;
    for (unsigned number : assumptions) {
      auto [test, isNew] = tests.try_emplace(number);
      if (isNew)
        test->second = declare(unit.assumptions[number], std::to_string(number));
      text += "    if (!(" + test->second + ")) return " +
              stringLiteral(unit.assumptions[number].doubt) + ";\n";
    }
    return text;
  }

  std::string declarations;

private:
  /// Returns the test.
  std::string declare(const Assumption &assumption, const std::string &number) {
    if (!assumption.symbol.empty()) {
      declarations += fill(definitionClaim, {{"c", isCxx ? "\"C\" " : ""},
                                             {"n", number},
                                             {"symbol", stringLiteral(assumption.symbol)}});
      return "tornado_address" + number + " == tornado_defined" + number;
    }
    std::string test = assumption.constant;
    if (isCxx) {
      declarations += (std::exchange(hasTemplates, true) ? "" : claimTemplates) +
                      fill(cxxClaim, {{"quiet", quiet}, {"n", number}, {"constant", test}});
      test = "tornado_holds(tornado_claim<" + number + ">())";
    }
    return assumption.test.empty() ? test : test + " && " + assumption.test;
  }

  const Unit &unit;
  bool isCxx, hasTemplates = false;
  std::map<unsigned, std::string> tests;
};

} // namespace

void addAssumptionGlue(const Unit &unit, const GlueInput &input, Glue &glue) {
  AssumptionWriter writer(unit, input.isCxx);
  std::string functions, cases;
  if (!input.unitId.empty()) {
    std::string shared = std::string(input.isCxx ? "extern \"C\" " : "extern ") +
                         "__attribute__((__weak__, __visibility__(\"hidden\"))) ";
    functions = shared + "const char *tornado_program_doubt(void);\n" + shared + quiet +
                " const char *" + unitDoubt(input.unitId) + "(void) {\n" +
                writer.checksOf(unit.exportedAssumptions) + "  return 0;\n}\n";
  }
  auto addCase = [&](std::size_t user, const std::string &checks) {
    if (!checks.empty())
      cases += "  if (tornado_user == " + std::to_string(user) + ") {\n" + checks + "  }\n";
  };
  constexpr const char *programCheck =
      "    if (tornado_program_doubt) return tornado_program_doubt();\n";
  if (!input.bundle.empty()) {
    for (auto [index, site, use] : llvm::enumerate(unit.sites, input.sites))
      if (use == SiteUse::Launched)
        addCase(index, writer.checksOf(site.assumptions) +
                           (input.waitingSites.contains(index) ? programCheck : ""));
    for (auto [index, function, uses] : llvm::enumerate(unit.functions, input.guards))
      addCase(unit.sites.size() + index,
              writer.checksOf(function.assumptions) + (waitsForLink(uses) ? programCheck : ""));
    glue.prologue += std::string("static ") + doubtDeclaration + ";\n";
    functions += std::string("static ") + quiet + ' ' + doubtDeclaration +
                 " {\n  (void)tornado_user;\n" + cases + "  return 0;\n}\n\n";
  }
  glue.epilogue += writer.declarations + functions;
}

std::string linkedDoubt(const std::vector<std::string> &unitIds) {
  std::string declarations, checks;
  for (const std::string &unitId : unitIds) {
    declarations += "const char *" + unitDoubt(unitId) + "(void);\n";
    checks += "  why = why ? why : " + unitDoubt(unitId) + "();\n";
  }
  // Each call of a guarded function asks, and the answer never changes.
  return declarations + fill(R"(const char *tornado_program_doubt(void) {
  static char holds;
  const char *why = 0;
  if (__atomic_load_n(&holds, __ATOMIC_RELAXED))
    return 0;
${checks}  __atomic_store_n(&holds, !why, __ATOMIC_RELAXED);
  return why;
}
)",
                             {{"checks", checks}});
}

} // namespace tornado
