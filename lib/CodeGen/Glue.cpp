#include "tornado/CodeGen/Glue.h"

#include "GlueParts.h"
#include "tornado/Frontend/Frontend.h"
#include "tornado/Support/ObjectMarks.h"
#include "tornado/Support/Text.h"
#include "tornado/runtime.h"

#include <llvm/ADT/StringExtras.h>

namespace tornado {
namespace {

/// As in tornado/runtime.h, under names of their own in case the program includes that too. Names
/// in glue have a prefix, because the user's macros apply to translated source.
constexpr const char *runtimeTypes =
    R"(struct tornado_glue_object { const volatile void *tornado_address; unsigned long tornado_size; };
struct tornado_glue_unit { const char *tornado_text; unsigned long tornado_size; void (*tornado_find)(unsigned, struct tornado_glue_object *); void *tornado_state; };
struct tornado_glue_frame { int tornado_busy, tornado_entry; struct tornado_glue_life *tornado_lives; void *tornado_state[12]; };
struct tornado_glue_pass { const void *tornado_unit; unsigned long tornado_instance; unsigned tornado_site, tornado_runs_left; int tornado_has_premises; };
struct tornado_glue_thread { struct tornado_glue_pass *tornado_quiet; int tornado_awaits_end, tornado_role; unsigned long tornado_loops_to_pass; };
)";

/// Only functions that are never inlined read it. A compiler could otherwise keep its address while
/// a fiber moves to another thread.
constexpr const char *threadDeclaration =
    R"(extern ${c}__thread struct tornado_glue_thread tornado_glue_this_thread __asm__("tornado_this_thread") __attribute__((__visibility__("default")));
static ${quiet} __inline__ __attribute__((__always_inline__)) struct tornado_glue_thread *tornado_glue_thread_here(void) { return &tornado_glue_this_thread; }
)";

/// Code that a target region reaches must not name a thread's variable, so it asks the runtime.
std::string threadAccess(const Unit &unit, bool isCxx) {
  if (unit.stream.hasTargetPragmas)
    return runtimeFunction("struct tornado_glue_thread *", "thread_here", "void", isCxx);
  return fill(threadDeclaration, {{"c", isCxx ? "\"C\" " : ""}, {"quiet", quiet}});
}

constexpr const char *runDeclaration =
    "static int tornado_run(unsigned tornado_site, unsigned long tornado_instance, const struct "
    "tornado_glue_object *tornado_objects, unsigned tornado_count, int tornado_wanted, struct "
    "tornado_glue_frame *tornado_frame)";

constexpr const char *ranDeclaration = "static int tornado_ran(unsigned tornado_site)";

/// The wrapper compiles glue with -w, but translated source meets the user's own flags.
constexpr const char *warningSwitches = R"(#define TORNADO_PRAGMA(text) _Pragma(#text)
#define TORNADO_IGNORE(flag) TORNADO_PRAGMA(GCC diagnostic ignored flag)
#ifdef __clang__
#define TORNADO_BEGIN _Pragma("GCC diagnostic push") _Pragma("clang diagnostic ignored \"-Weverything\"")
#else
#define TORNADO_BEGIN _Pragma("GCC diagnostic push") TORNADO_IGNORE("-Wpragmas") \
  TORNADO_IGNORE("-Wuninitialized") TORNADO_IGNORE("-Wmaybe-uninitialized") \
  TORNADO_IGNORE("-Wunused-variable") TORNADO_IGNORE("-Wshadow") TORNADO_IGNORE("-Wcast-qual") \
  TORNADO_IGNORE("-Waddress") TORNADO_IGNORE("-Wpadded") TORNADO_IGNORE("-Wdeprecated-declarations") TORNADO_IGNORE("-Wsizeof-array-argument") \
  TORNADO_IGNORE("-Wattribute-alias") TORNADO_IGNORE("-Wmissing-attributes") ${cxx}
#endif
#define TORNADO_END _Pragma("GCC diagnostic pop")
)";

constexpr const char *cxxWarnings =
    R"(TORNADO_IGNORE("-Wold-style-cast") TORNADO_IGNORE("-Winvalid-offsetof") \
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
template <unsigned TornadoN> struct tornado_invoker { static const char *tornado_address; };
template <unsigned TornadoN> const char *tornado_invoker<TornadoN>::tornado_address;
template <unsigned TornadoN, template <class, class> class TornadoH, class TornadoF, class TornadoT> TornadoT tornado_note_invoker(TornadoT &&tornado_closure) { __atomic_store_n(&tornado_invoker<TornadoN>::tornado_address, (const char *)(unsigned long)&TornadoH<TornadoF, TornadoT>::_M_invoke, 0); return static_cast<TornadoT &&>(tornado_closure); }
template <class TornadoT> TornadoT tornado_mark(unsigned long tornado_id, TornadoT &&tornado_closure) { tornado_name<TornadoT>(tornado_id); return static_cast<TornadoT &&>(tornado_closure); }
}
static void tornado_name_types();
)";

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

std::string globalFinder(const GlueInput &input, const std::string &declaration) {
  std::string references, cases;
  for (auto [index, global] : llvm::enumerate(input.globals)) {
    std::string code = "tornado_code" + std::to_string(index);
    if (global.isFunction)
      references += functionReference(code, global.expression);
    cases += "  if (tornado_index == " + std::to_string(index) +
             ") {\n    struct tornado_glue_object tornado_found = " +
             (global.isFunction ? "{(const volatile void *)(unsigned long)" + code + ", 0}"
                                : objectFor(global.expression, global.hasSize, input.isCxx)) +
             ";\n    *tornado_object = tornado_found;\n  }\n";
  }
  return references + declaration + " {\n  (void)tornado_index, (void)tornado_object;\n" + cases +
         "}\n\n";
}

/// A program with no marked loop may lack the runtime.
std::string handlerNotes(const GlueInput &input) {
  std::string references, notes;
  for (auto [index, symbol] : llvm::enumerate(input.harmlessHandlers)) {
    std::string handler = "tornado_handler" + std::to_string(index);
    references += functionReference(handler, symbol);
    notes += "  if (tornado_glue_note_handler) tornado_glue_note_handler(" + handler + ");\n";
  }
  if (notes.empty())
    return "";
  return references +
         "static void tornado_glue_note_handler(void (*)(void)) "
         "__attribute__((__weakref__(\"tornado_note_harmless_handler\")));\n" +
         quiet + " __attribute__((__constructor__))\nstatic void tornado_note_handlers(void) {\n" +
         notes + "}\n\n";
}

std::string epilogue(const Unit &unit, const GlueInput &input, bool usesKeys) {
  bool isLinked = !input.unitId.empty();
  std::string finder = isLinked ? "tornado_find_global_" + input.unitId : "tornado_find_global";
  std::string linkage = input.isCxx ? "extern \"C\" " : "extern ",
              hidden = "__attribute__((__weak__, __visibility__(\"hidden\"))) ";
  std::string text = globalFinder(
      input, (isLinked ? linkage + hidden : "static ") + quiet + "\nvoid " + finder +
                 "(unsigned tornado_index, struct tornado_glue_object *tornado_object)");
  text += handlerNotes(input);
  if (input.wrapsLibraries)
    text += "static const char tornado_libraries[] __attribute__((__used__)) = " +
            stringLiteral(librariesMark) + ";\n";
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
          ";\n\n" +
          runtimeFunction("int", "launch",
                          "struct tornado_glue_unit *, unsigned, unsigned long, const struct "
                          "tornado_glue_object *, unsigned, int, struct tornado_glue_frame *",
                          input.isCxx) +
          runtimeFunction("int", "premises_hold",
                          "const struct tornado_glue_pass *, unsigned long, "
                          "const struct tornado_glue_object *, unsigned",
                          input.isCxx) +
          runtimeFunction("int", "doubt", "const char *", input.isCxx) +
          runtimeFunction("int", "host_ran", "struct tornado_glue_unit *, unsigned", input.isCxx);
  std::string chosen = "&tornado_own";
  if (isLinked) {
    // gcc builds all that a `declare target` function leads to for a device too, and rejects many
    // of the finder's variables there. It does not see the finder behind a second name.
    text += linkage + hidden +
            "void tornado_find_own(unsigned, struct tornado_glue_object *) __asm__(" +
            stringLiteral(std::exchange(finder, "tornado_find_own")) + ");\n";
    text += linkage + hidden + "struct tornado_glue_unit tornado_linked_" + input.unitId + ";\n";
    chosen = fill("&${linked} ? &${linked} : &tornado_own",
                  {{"linked", "tornado_linked_" + input.unitId}});
  }
  return text + fill(R"(
${quiet}
static struct tornado_glue_unit *tornado_unit_here(void) {
  static struct tornado_glue_unit tornado_own = {tornado_bundle, sizeof tornado_bundle - 1, ${finder}, 0};
  return ${chosen};
}

${quiet} __attribute__((__noinline__))
${run} {
  const char *tornado_why;
  struct tornado_glue_pass *tornado_passes = tornado_glue_thread_here()->tornado_quiet;
  if (tornado_passes) {
    unsigned long tornado_slot = ((unsigned long)tornado_unit_here() / 32 * 7 + tornado_site) % ${passes};
    struct tornado_glue_pass *tornado_own = &tornado_passes[tornado_slot];
    if (tornado_own->tornado_runs_left && tornado_own->tornado_unit == tornado_unit_here()->tornado_state &&
        tornado_own->tornado_site == tornado_site && tornado_own->tornado_instance == tornado_instance &&
        (!tornado_own->tornado_has_premises || tornado_glue_premises_hold(tornado_passes, tornado_slot, tornado_objects, tornado_count))) {
      --tornado_own->tornado_runs_left;
      return 0;
    }
  }
  tornado_why = tornado_doubt_of(tornado_site);
  if (tornado_why)
    tornado_wanted = tornado_glue_doubt(tornado_why);
  return tornado_glue_launch(tornado_unit_here(), tornado_site, tornado_instance, tornado_objects, tornado_count, tornado_wanted, tornado_frame);
}

${quiet} __attribute__((__noinline__))
${ran} {
  return tornado_glue_thread_here()->tornado_awaits_end && tornado_glue_host_ran(tornado_unit_here(), tornado_site);
}
)",
                     {{"quiet", quiet},
                      {"finder", finder},
                      {"chosen", chosen},
                      {"passes", std::to_string(TORNADO_PASSES)},
                      {"run", runDeclaration},
                      {"ran", ranDeclaration}});
}

} // namespace

Glue makeGlue(const Unit &unit, const GlueInput &input) {
  Glue glue{runtimeTypes, "", unit.edits};
  bool usesKeys = !unit.edits.empty() || !unit.typeNamings.empty();
  for (const GuardedFunction &function : unit.functions)
    usesKeys |= !function.key.empty();
  for (auto [site, use] : llvm::zip(unit.sites, input.sites))
    usesKeys |= use != SiteUse::None && !site.key.empty();
  if (input.bundle.empty())
    glue.edits.clear();
  else
    glue.prologue +=
        threadAccess(unit, input.isCxx) + runDeclaration + ";\n" + ranDeclaration + ";\n" +
        runtimeFunction("void", "host_left", "const struct tornado_glue_object *, unsigned",
                        input.isCxx) +
        (usesKeys ? fill(identities, {{"multiplier", std::to_string(keyMultiplier)}}) : "");
  addAssumptionGlue(unit, input, glue);
  glue.epilogue += epilogue(unit, input, usesKeys);
  addKernelGlue(unit, input, glue);
  addSiteGlue(unit, input, glue);
  if (!unit.functions.empty())
    addGuardGlue(unit, input, glue);
  if (!input.isSource && !input.bundle.empty())
    addEscapeGlue(unit, input, glue);
  if (input.isSource) {
    glue.prologue = fill(warningSwitches, {{"cxx", input.isCxx ? cxxWarnings : ""}}) +
                    "TORNADO_BEGIN\n" + glue.prologue + "TORNADO_END\n";
    glue.epilogue = "TORNADO_BEGIN\n" + glue.epilogue + "TORNADO_END\n";
  }
  return glue;
}

std::string makeLinkedGlue(const std::vector<LinkedUnit> &units,
                           const std::vector<LinkedGlobal> &globals,
                           const std::set<std::string> &guardSymbols,
                           const std::vector<std::string> &allUnitIds) {
  std::string text = std::string("#pragma GCC visibility push(hidden)\n") + runtimeTypes, cases;
  for (auto [index, global] : llvm::enumerate(globals)) {
    text +=
        "void tornado_find_global_" + global.unitId + "(unsigned, struct tornado_glue_object *);\n";
    cases += fill("  case ${index}: tornado_find_global_${unit}(${own}, object); break;\n",
                  {{"index", std::to_string(index)},
                   {"unit", global.unitId},
                   {"own", std::to_string(global.index)}});
  }
  text += "static void find_global(unsigned index, struct tornado_glue_object *object) {\n  switch "
          "(index) {\n" +
          cases + "  }\n}\n";
  for (const LinkedUnit &unit : units) {
    text += "const char " + handOverTable(unit.unitId) + "[] = {";
    for (bool handsOver : unit.handsOver)
      text += handsOver ? "1, " : "0, ";
    text += "0};\nstruct tornado_glue_unit tornado_linked_" + unit.unitId + " = {" +
            textLiteral(unit.bundle) + ",\n  " + std::to_string(unit.bundle.size()) +
            ", find_global, 0};\n";
  }
  text += linkedDoubt(allUnitIds) + "#pragma GCC visibility pop\n" +
          runtimeFunction("int", "enter", "", false);
  for (const std::string &symbol : guardSymbols)
    text += defineGuardSymbol(symbol, false);
  return text;
}

} // namespace tornado
