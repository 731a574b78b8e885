#include "tornado/CodeGen/Glue.h"

#include "tornado/Frontend/Frontend.h"
#include "tornado/Support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace tornado {
namespace {

/// As in tornado/runtime.h, under names of their own in case the program includes that too. Names
/// in glue have a prefix, because the user's macros apply to translated source.
constexpr const char *runtimeTypes =
    R"(struct tornado_glue_object { const volatile void *tornado_address; unsigned long tornado_size; };
struct tornado_glue_unit { const char *tornado_text; unsigned long tornado_size; void (*tornado_find)(unsigned, struct tornado_glue_object *); void *tornado_state; };
)";

constexpr const char *runDeclaration =
    "static int tornado_run(unsigned tornado_site, unsigned long tornado_instance, const struct "
    "tornado_glue_object *tornado_objects, unsigned tornado_count, int tornado_wanted)";

/// The wrapper compiles glue with -w, but translated source meets the user's own flags.
constexpr const char *warningSwitches = R"(#define TORNADO_PRAGMA(text) _Pragma(#text)
#define TORNADO_IGNORE(flag) TORNADO_PRAGMA(GCC diagnostic ignored flag)
#ifdef __clang__
#define TORNADO_BEGIN _Pragma("GCC diagnostic push") _Pragma("clang diagnostic ignored \"-Weverything\"")
#else
#define TORNADO_BEGIN _Pragma("GCC diagnostic push") TORNADO_IGNORE("-Wpragmas") \
  TORNADO_IGNORE("-Wuninitialized") TORNADO_IGNORE("-Wmaybe-uninitialized") \
  TORNADO_IGNORE("-Wunused-variable") TORNADO_IGNORE("-Wshadow") TORNADO_IGNORE("-Wcast-qual") \
  TORNADO_IGNORE("-Wdeprecated-declarations") TORNADO_IGNORE("-Wsizeof-array-argument") ${cxx}
#endif
#define TORNADO_END _Pragma("GCC diagnostic pop")
)";

constexpr const char *cxxWarnings = R"(TORNADO_IGNORE("-Wold-style-cast") \
  TORNADO_IGNORE("-Wuseless-cast") TORNADO_IGNORE("-Wzero-as-null-pointer-constant"))";

/// The counterpart of Identity.cpp and of `mixKey`. Glue has no macros, so 0 is the relaxed order.
constexpr const char *identities = R"(namespace {
inline unsigned long tornado_hash(unsigned long tornado_key) { return tornado_key; }
template <class... TornadoRest> unsigned long tornado_hash(unsigned long tornado_key, unsigned long tornado_part, TornadoRest... tornado_rest) { return tornado_hash(((tornado_key ^ tornado_key >> 29) + tornado_part + 1) * ${multiplier}UL, tornado_rest...); }
template <class TornadoT> struct tornado_type { static unsigned long tornado_slot; static unsigned long id() { return __atomic_load_n(&tornado_slot, 0); } };
template <class TornadoT> unsigned long tornado_type<TornadoT>::tornado_slot;
template <class TornadoT> struct tornado_type<const TornadoT> { static unsigned long id() { return tornado_hash(1, tornado_type<TornadoT>::id()); } };
template <class TornadoT> struct tornado_type<TornadoT *> { static unsigned long id() { return tornado_hash(2, tornado_type<TornadoT>::id()); } };
template <class TornadoT> struct tornado_type<TornadoT &> { static unsigned long id() { return tornado_hash(3, tornado_type<TornadoT>::id()); } };
template <class TornadoT> struct tornado_type<TornadoT &&> { static unsigned long id() { return tornado_hash(4, tornado_type<TornadoT>::id()); } };
template <class TornadoT, TornadoT> struct tornado_value;
template <class TornadoT> struct tornado_bare { typedef TornadoT type; };
template <class TornadoT> struct tornado_bare<const TornadoT> { typedef TornadoT type; };
template <class TornadoT> void tornado_name(unsigned long tornado_id) { __atomic_store_n(&tornado_type<TornadoT>::tornado_slot, tornado_id, 0); }
template <class TornadoT> TornadoT tornado_mark(unsigned long tornado_id, TornadoT &&tornado_closure) { tornado_name<TornadoT>(tornado_id); return static_cast<TornadoT &&>(tornado_closure); }
}
static void tornado_name_types();
)";

/// Coverage tools would look for the glue's source.
constexpr const char *quiet = "__attribute__((__unused__, __no_profile_instrument_function__))";

/// One literal for each line, so that kernels can be read.
std::string textLiteral(llvm::StringRef text) {
  constexpr std::size_t longestLine = 2000;
  std::string literal;
  while (!text.empty()) {
    std::size_t length = std::min(text.find('\n'), longestLine) + 1;
    literal += "\n  " + stringLiteral(text.take_front(length));
    text = text.substr(length);
  }
  return literal;
}

std::string addressOf(const std::string &expression, bool isCxx) {
  return "(const volatile void *)" +
         (isCxx ? "__builtin_addressof(" + expression + ')' : '&' + expression);
}

std::string objectFor(const std::string &expression, bool hasSize, bool isCxx) {
  return '{' + addressOf(expression, isCxx) + ", " +
         (hasSize ? "sizeof(" + expression + ')' : "0") + '}';
}

/// Statements, of which the last has the value of the launch.
std::string launchGlue(const Site &site, const std::string &start, const std::string &wanted,
                       bool isCxx) {
  std::string copies, fills, objects, containers, copiesBack;
  for (auto [index, capture] : llvm::enumerate(site.captures)) {
    std::string copy = "tornado_" + std::to_string(index);
    auto expand = [&, &captured = capture](const char *pattern) {
      return fill(pattern, {{"copy", copy}, {"x", captured.expression}});
    };
    std::string object = objectFor(copy, true, isCxx);
    switch (capture.kind) {
    case Capture::Kind::Copy:
      // Handing over the variable's own address would keep it out of registers in the host's loop.
      copies += expand("  char ${copy}[sizeof(${x})] __attribute__((__aligned__(16))) = {0};\n");
      fills += expand("  __builtin_memcpy(${copy}, (const void *)&${x}, sizeof(${x}));\n");
      copiesBack += capture.mayBeModified
                        ? expand("    __builtin_memcpy((void *)&${x}, ${copy}, sizeof(${x}));\n")
                        : "";
      break;
    case Capture::Kind::RegisterCopy:
      copies += expand("  __typeof__(${x}) ${copy} = ${x};\n");
      copiesBack += capture.mayBeModified ? expand("    ${x} = ${copy};\n") : "";
      break;
    case Capture::Kind::Extent:
      copies += expand("  long ${copy} = (long)(${x});\n");
      break;
    case Capture::Kind::This:
      object = "{this, sizeof(*this)}";
      break;
    case Capture::Kind::Pack:
      object =
          "tornado_glue_object" + objectFor(capture.expression, capture.hasSize, isCxx) + "...";
      break;
    case Capture::Kind::Address:
      object = objectFor(capture.expression, capture.hasSize, isCxx);
    }
    objects += "    " + object + ",\n";
    if (capture.isContainer)
      containers += expand("    {${x}.data(), ${x}.size() * sizeof(*${x}.data())},\n");
  }
  return "  int tornado_wanted = " + wanted + ", tornado_done = 0;\n" + copies +
         "  struct tornado_glue_object tornado_objects[] = {\n" + objects + containers +
         "    {0, 0}};\n" + fills + "  tornado_done = " + start +
         "tornado_objects, sizeof tornado_objects / sizeof *tornado_objects - 1, "
         "tornado_wanted);\n" +
         (copiesBack.empty() ? "" : "  if (tornado_done) {\n" + copiesBack + "  }\n") +
         "  tornado_done;\n";
}

std::string siteGlue(const Site &site, unsigned index, SiteUse use, const GlueInput &input) {
  std::string key = site.key.empty() ? "0" : "(tornado_name_types(), " + site.key + ')';
  std::string start = "tornado_run(" + std::to_string(index) + ", " + key + ", ";
  std::string wanted = site.condition.empty() ? "1" : '(' + site.condition + ") ? 1 : 0";
  std::string statements = use == SiteUse::Launched
                               ? launchGlue(site, start, wanted, input.isCxx)
                               : "  " + (site.entryTest.empty() ? "" : site.entryTest + " && ") +
                                     start + "0, 0, " + wanted + ");\n";
  // Only inside braces is a pragma sure not to count as a statement.
  std::string test = std::string("__extension__ ({") +
                     (input.isSource ? " TORNADO_BEGIN\n" : "\n") + statements + "})";
  // The compiler then knows that the loop always runs, and what it initialises.
  if (use == SiteUse::Counted)
    test += " && 0";
  if (site.isInConstexpr)
    test.insert(0, "!__builtin_is_constant_evaluated() && ");
  return "if (" + test + (input.isSource ? ") { TORNADO_END" : ") {") + "\n} else\n";
}

std::string globalFinder(const GlueInput &input, const std::string &declaration) {
  std::string cases;
  for (auto [index, global] : llvm::enumerate(input.globals))
    cases += "  if (tornado_index == " + std::to_string(index) +
             ") {\n    struct tornado_glue_object tornado_found = " +
             objectFor(global.expression, global.hasSize, input.isCxx) +
             ";\n    *tornado_object = tornado_found;\n  }\n";
  return declaration + " {\n  (void)tornado_index, (void)tornado_object;\n" + cases + "}\n\n";
}

std::string epilogue(const Unit &unit, const GlueInput &input, bool usesKeys) {
  bool isLinked = !input.unitId.empty();
  std::string finder = isLinked ? "tornado_find_global_" + input.unitId : "tornado_find_global";
  std::string linkage = input.isCxx ? "extern \"C\" " : "extern ",
              hidden = "__attribute__((__weak__, __visibility__(\"hidden\"))) ";
  std::string text = globalFinder(
      input, (isLinked ? linkage + hidden : "static ") + quiet + "\nvoid " + finder +
                 "(unsigned tornado_index, struct tornado_glue_object *tornado_object)");
  if (isLinked)
    text += "__extension__ static const char tornado_link_data[] __attribute__((__used__, "
            "__retain__)) =" +
            textLiteral(input.linkData) + ";\n\n";
  if (input.bundle.empty())
    return text;

  if (usesKeys)
    text += std::string("static ") + quiet + " void tornado_name_types() {\n  " +
            llvm::join(unit.typeNamings, "\n  ") + "\n}\n\n";
  text += "__extension__ static const char tornado_bundle[] =" + textLiteral(input.bundle) +
          ";\n\n" + linkage +
          "int tornado_glue_launch(struct tornado_glue_unit *, unsigned, unsigned long, const "
          "struct tornado_glue_object *, unsigned, int)\n"
          "    __asm__(\"tornado_launch\") __attribute__((__visibility__(\"default\")));\n";
  std::string chosen = "&tornado_own";
  if (isLinked) {
    text += linkage + hidden + "struct tornado_glue_unit tornado_linked_" + input.unitId + ";\n";
    chosen = fill("&${linked} ? &${linked} : &tornado_own",
                  {{"linked", "tornado_linked_" + input.unitId}});
  }
  return text + '\n' + quiet + '\n' + runDeclaration +
         " {\n  static struct tornado_glue_unit tornado_own = {tornado_bundle, sizeof "
         "tornado_bundle - 1, " +
         finder + ", 0};\n  return tornado_glue_launch(" + chosen +
         ", tornado_site, tornado_instance, tornado_objects, tornado_count, tornado_wanted);\n}\n";
}

} // namespace

Glue makeGlue(const Unit &unit, const GlueInput &input) {
  Glue glue{runtimeTypes, "", unit.edits};
  bool usesKeys = !unit.edits.empty() || !unit.typeNamings.empty();
  for (auto [index, site, use] : llvm::enumerate(unit.sites, input.sites)) {
    if (use == SiteUse::None)
      continue;
    glue.edits.push_back(
        {*site.token, Edit::Position::BeforeLoop, siteGlue(site, index, use, input)});
    usesKeys |= !site.key.empty();
  }
  if (input.bundle.empty())
    glue.edits.clear();
  else
    glue.prologue +=
        runDeclaration + std::string(";\n") +
        (usesKeys ? fill(identities, {{"multiplier", std::to_string(keyMultiplier)}}) : "");
  glue.epilogue = epilogue(unit, input, usesKeys);
  if (input.isSource) {
    glue.prologue = fill(warningSwitches, {{"cxx", input.isCxx ? cxxWarnings : ""}}) +
                    "TORNADO_BEGIN\n" + glue.prologue + "TORNADO_END\n";
    glue.epilogue = "TORNADO_BEGIN\n" + glue.epilogue + "TORNADO_END\n";
  }
  return glue;
}

std::string makeLinkedGlue(const std::vector<LinkedUnit> &units,
                           const std::vector<LinkedGlobal> &globals) {
  std::string text = std::string("#pragma GCC visibility push(hidden)\n") + runtimeTypes, cases;
  for (auto [index, global] : llvm::enumerate(globals)) {
    text +=
        "void tornado_find_global_" + global.unitId + "(unsigned, struct tornado_glue_object *);\n";
    cases += fill("  if (index == ${index})\n    tornado_find_global_${unit}(${own}, object);\n",
                  {{"index", std::to_string(index)},
                   {"unit", global.unitId},
                   {"own", std::to_string(global.index)}});
  }
  text += "static void find_global(unsigned index, struct tornado_glue_object *object) {\n" +
          cases + "}\n";
  for (const LinkedUnit &unit : units)
    text += "struct tornado_glue_unit tornado_linked_" + unit.unitId + " = {" +
            textLiteral(unit.bundle) + ",\n  " + std::to_string(unit.bundle.size()) +
            ", find_global, 0};\n";
  return text;
}

} // namespace tornado
