// The glue of guarded functions. Each edit is one line, so that the user's lines keep their
// numbers.
#include "GlueParts.h"

#include "tornado/Support/Text.h"
#include "tornado/runtime.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace tornado {
namespace {

using PointKind = GuardPoint::Kind;

constexpr const char *guardHelpers =
    R"(struct tornado_glue_life { struct tornado_glue_frame *tornado_frame; struct tornado_glue_life *tornado_previous; struct tornado_glue_object tornado_variable; unsigned tornado_guard; };
static struct tornado_glue_unit *tornado_unit_here(void);
static ${quiet} int tornado_always(void) { return 1; }
static ${quiet} __attribute__((__noinline__, __pure__)) int tornado_has_work(struct tornado_glue_frame *tornado_frame, int (*tornado_hands_over)(void), int tornado_slot) {
  if (tornado_frame->tornado_busy) return 1;
  if (tornado_glue_thread_here()->tornado_quiet) return 0;
  return (tornado_slot >= 0 && ${linkHandsOver}) || (tornado_hands_over && tornado_hands_over());
}
static ${quiet} __attribute__((__noinline__)) int tornado_begin_frame(struct tornado_glue_frame *tornado_frame, unsigned tornado_function, unsigned long tornado_instance, void *tornado_stack_top) {
  if (!tornado_glue_thread_here()->tornado_quiet) return tornado_glue_enter(tornado_frame, tornado_unit_here(), tornado_function, tornado_instance, tornado_stack_top);
  tornado_frame->tornado_busy = 0;
  tornado_frame->tornado_entry = ${putOff};
  tornado_frame->tornado_lives = 0;
  tornado_frame->tornado_state[0] = tornado_unit_here();
  tornado_frame->tornado_state[1] = (void *)(unsigned long)tornado_function;
  tornado_frame->tornado_state[2] = (void *)tornado_instance;
  tornado_frame->tornado_state[3] = tornado_stack_top;
  return 0;
}
static ${quiet} __inline__ void tornado_end_frame(struct tornado_glue_frame *tornado_frame) { if (tornado_frame->tornado_entry == ${entered}) tornado_glue_leave(tornado_frame); }
static ${quiet} __inline__ void tornado_end_life(struct tornado_glue_life *tornado_life) {
  struct tornado_glue_object tornado_bounds[2];
  tornado_bounds[0] = tornado_bounds[1] = tornado_life->tornado_variable;
  tornado_bounds[1].tornado_address = (const volatile char *)tornado_bounds[0].tornado_address + tornado_bounds[0].tornado_size;
  if (tornado_life->tornado_frame->tornado_busy) tornado_glue_guard(tornado_life->tornado_frame, tornado_life->tornado_guard, tornado_bounds, 2, 0);
  tornado_life->tornado_frame->tornado_lives = tornado_life->tornado_previous;
}
)";

/// A region goes without guards if its function does.
constexpr const char *teamHelpers =
    R"(static ${quiet} int tornado_begin_team(struct tornado_glue_frame *tornado_frame, struct tornado_glue_frame *tornado_outer) {
  if (tornado_outer->tornado_entry) return tornado_glue_enter_team(tornado_frame, tornado_outer, tornado_omp_get_level());
  tornado_frame->tornado_lives = 0;
  return tornado_frame->tornado_busy = tornado_frame->tornado_entry = 0;
}
static ${quiet} __inline__ void tornado_end_team(struct tornado_glue_frame *tornado_frame) { if (tornado_frame->tornado_entry) tornado_glue_leave_team(tornado_frame); }
)";

/// After many loops on the host, a frame's entry is put off so that short functions stay cheap. The
/// program's time loop may lie in such a function too, so each reports in its first few calls.
constexpr const char *progressHelpers =
    R"(struct tornado_glue_progress { unsigned long tornado_loop, tornado_steps; double tornado_samples[${doubles}]; };
${declaration}static ${quiet} __inline__ int tornado_is_sampled(struct tornado_glue_progress *tornado_progress, unsigned long tornado_loop, int tornado_entry, unsigned tornado_function) {
  static unsigned char tornado_reporting_calls[${functions}];
  if (tornado_entry != ${entered} && !tornado_progress->tornado_loop) {
    unsigned char tornado_calls = __atomic_load_n(tornado_reporting_calls + tornado_function, 0);
    if (!tornado_entry || tornado_calls >= ${mostCalls}) return 0;
    __atomic_store_n(tornado_reporting_calls + tornado_function, (unsigned char)(tornado_calls + 1), 0);
  }
  tornado_progress->tornado_steps = tornado_progress->tornado_loop == tornado_loop ? tornado_progress->tornado_steps + 1 : 1;
  tornado_progress->tornado_loop = tornado_loop;
  return !(tornado_progress->tornado_steps & (tornado_progress->tornado_steps - 1));
}
)";

bool reportsProgress(const GuardedFunction &function) {
  return llvm::is_contained(llvm::map_range(function.points, std::mem_fn(&GuardPoint::kind)),
                            PointKind::Progress);
}

std::string areDefined(const std::set<std::string> &symbols) {
  return llvm::join(llvm::map_range(symbols,
                                    [](const std::string &symbol) {
                                      return fill("&${symbol} && ${symbol} == tornado_glue_enter",
                                                  {{"symbol", symbol}});
                                    }),
                    " && ");
}

/// Functions that tell whether a statement's callees all have guards. Written out in each guard,
/// their branches would double the host compiler's time.
class CalleeTests {
public:
  const std::string &testFor(const std::set<std::string> &symbols) {
    return names.try_emplace(symbols, "tornado_have_guards" + std::to_string(names.size()))
        .first->second;
  }

  std::string definitions() const {
    std::string text;
    for (const auto &[symbols, name] : names)
      text += fill("static ${quiet} __attribute__((__noinline__)) int ${name}(void) { return "
                   "${test}; }\n",
                   {{"quiet", quiet}, {"name", name}, {"test", areDefined(symbols)}});
    return text;
  }

private:
  std::map<std::set<std::string>, std::string> names;
};

class GuardWriter {
public:
  GuardWriter(const Unit &unit, unsigned number, const GlueInput &input)
      : unit(unit), function(unit.functions[number]), number(number), input(input),
        frame(frameName(number)) {}

  std::string entry() const {
    // The runtime keeps no data on a device for a function that it does not know.
    std::vector<std::string> doubts;
    if (!function.assumptions.empty() || waitsForLink(input.guards[number]))
      doubts.push_back("tornado_doubt_of(" + std::to_string(input.sites.size() + number) + ')');
    if (function.mapsForOpenMp)
      doubts.emplace_back(hasOpenMpDevice);
    if (function.mapsForOpenAcc)
      doubts.emplace_back(hasOpenAccDevice);
    std::string known = doubts.empty() ? "" : llvm::join(doubts, " || ") + " ? ~0U : ";
    std::string key = function.key.empty() ? "0" : "(tornado_name_types(), " + function.key + ')';
    std::string enter = "tornado_begin_frame(&" + frame + ", " + known + std::to_string(number) +
                        ", " + key + ", __builtin_frame_address(0))";
    if (function.isTentative)
      enter =
          fill("${linked} ? ${enter} : (${frame}.tornado_lives = 0, ${frame}.tornado_busy = "
               "${frame}.tornado_entry = 0)",
               {{"linked", areDefined({function.symbols[0]})}, {"enter", enter}, {"frame", frame}});
    return quietly("struct tornado_glue_frame " + frame +
                   " __attribute__((__cleanup__(tornado_end_frame))); " + evaluated(enter) +
                   declareProgress() + declareRelays() +
                   (function.meetsTeam
                        ? evaluated(frame + ".tornado_entry && tornado_glue_share(&" + frame +
                                    ", tornado_omp_get_level())")
                        : ""));
  }

  /// Empty if the point needs no glue.
  std::string glueFor(const GuardPoint &point, const GuardUse &use, CalleeTests &callees) {
    if (point.kind == PointKind::ScheduleBegin)
      return " {" + quietly(beginSchedule(point));
    if (point.kind == PointKind::ScheduleEnd)
      return " }";
    if (point.kind == PointKind::Fork)
      return " if (" + frame + ".tornado_entry && !tornado_glue_fork(&" + frame +
             ", tornado_omp_get_level())) {} else ";
    if (point.kind == PointKind::TeamBegin)
      return beginTeam();
    if (point.kind == PointKind::TeamEnd)
      return " }}";
    if (point.kind == PointKind::Progress)
      return " && __extension__ ({" + quietly(progress(point)) + "1; })";
    std::string once = "tornado_initialised" + point.name;
    if (point.kind == PointKind::OnceEnd)
      return quietly("__atomic_store_n(&" + once + ", 1, 0);");
    if (!use.number)
      return "";
    if (point.kind == PointKind::Life)
      return quietly(life(point.name, *use.number));
    std::string statement = guard(point, use, callees);
    switch (point.kind) {
    case PointKind::Declaration:
      return quietly(evaluated("__extension__ ({ " + statement + " 0; })"));
    case PointKind::Once:
      return quietly("static char " + once + "; if (!__atomic_load_n(&" + once + ", 0)) { " +
                     statement + " }");
    case PointKind::BeforeFork:
    case PointKind::Alone:
      return " if (__extension__ ({" + quietly(statement) + "0; })) {} else ";
    case PointKind::Expression:
      return " (void)__extension__ ({" + quietly(statement) + "0; }), ";
    default:
      // On the line of a loop's body, a block would draw a warning of misleading indentation.
      return (point.position == Edit::Position::After ? " ; {" : " {") + quietly(statement) + "} ";
    }
  }

private:
  std::string quietly(std::string_view text) const { return tornado::quietly(text, input); }

  /// As a declaration, which C89 allows among others.
  std::string evaluated(const std::string &expression) const {
    return "int " + uniqueName("done") + " __attribute__((__unused__)) = " + expression + ';';
  }

  std::string uniqueName(const char *what) const {
    return "tornado_" + (what + std::to_string(number)) + '_' + std::to_string(nameCount++);
  }

  std::string guard(const GuardPoint &point, const GuardUse &use, CalleeTests &callees) const {
    std::string linked = use.symbols.empty() ? "0" : callees.testFor(use.symbols);
    std::string test = frame + ".tornado_busy";
    if (use.handsOver || use.linkSlot)
      test = fill("${frame}.tornado_entry && tornado_has_work(&${frame}, ${handsOver}, ${slot})",
                  {{"frame", frame},
                   {"handsOver", !use.handsOver        ? "0"
                                 : use.symbols.empty() ? "tornado_always"
                                                       : linked},
                   {"slot", use.linkSlot ? std::to_string(*use.linkSlot) : "-1"}});
    return "if (" + test + ") { " +
           (use.needsObjects ? objectGlue(point.captures, input.isCxx).setUp : "") +
           "tornado_glue_guard(&" + frame + ", " + std::to_string(*use.number) + ", " +
           (use.needsObjects ? ObjectGlue::arguments : "0, 0") + ", " + linked +
           (use.symbols.empty() ? "" : "()") + "); }";
  }

  std::string life(const std::string &variable, unsigned guard) const {
    std::string name = uniqueName("life");
    return fill("__extension__ struct tornado_glue_life ${name} "
                "__attribute__((__cleanup__(tornado_end_life))) = {&${frame}, "
                "${frame}.tornado_lives, ${variable}, ${guard}}; ",
                {{"name", name},
                 {"frame", frame},
                 {"variable", variable.empty() ? "{0, 0}" : objectFor(variable, true, input.isCxx)},
                 {"guard", std::to_string(guard) + 'U'}}) +
           evaluated('(' + frame + ".tornado_lives = &" + name + ", 0)");
  }

  std::string declareRelays() const {
    std::string text;
    for (unsigned relay = 0; relay < unit.relays.size(); ++relay)
      if (frameOfRelay(unit, relay, input) == number)
        text += "char " + relayName(relay) + "[8] __attribute__((__aligned__(16))); " +
                life(relayName(relay), TORNADO_RELAY_ENDS);
    return text;
  }

  std::string declareProgress() const {
    return reportsProgress(function)
               ? "struct tornado_glue_progress tornado_progress __attribute__((__unused__)); " +
                     evaluated(
                         "(tornado_progress.tornado_loop = tornado_progress.tornado_steps = 0, 0)")
               : "";
  }

  std::string progress(const GuardPoint &point) const {
    std::string operands;
    for (auto [index, operand] : llvm::enumerate(point.operands))
      operands += "tornado_sides[" + std::to_string(index) + "] = (double)(" + operand + "); ";
    return fill("if (tornado_is_sampled(&tornado_progress, ${loop}, ${frame}.tornado_entry, "
                "${function})) { double tornado_sides[${count}]; ${operands}"
                "tornado_glue_sample_progress(&tornado_progress, tornado_sides, ${count}, "
                "${mayEndSooner}); }",
                {{"frame", frame},
                 {"function", std::to_string(number)},
                 {"loop", std::to_string(point.token)},
                 {"count", std::to_string(point.operands.size())},
                 {"mayEndSooner", point.mayEndSooner ? "1" : "0"},
                 {"operands", operands}});
  }

  /// Each thread's frame hides the function's.
  std::string beginTeam() const {
    return " {" + quietly("struct tornado_glue_frame *tornado_outer = &" + frame + ';') + '{' +
           quietly("struct tornado_glue_frame " + frame +
                   " __attribute__((__cleanup__(tornado_end_team))); " +
                   evaluated("tornado_begin_team(&" + frame + ", tornado_outer)") +
                   declareProgress());
  }

  std::string beginSchedule(const GuardPoint &point) const {
    std::string token = uniqueName("schedule"), resident = uniqueName("resident"), objects;
    for (const auto &[address, size] : point.resident)
      objects +=
          ("{(const volatile void *)" + llvm::Twine(address) + ", (unsigned long)(" + size + ")}, ")
              .str();
    return fill(
        "__extension__ struct tornado_glue_object ${resident}[] = {${objects}{0, 0}}; "
        "int ${token} __attribute__((__unused__, __cleanup__(tornado_glue_end_schedule))) = "
        "tornado_glue_begin_schedule(&${frame}, &${token}, ${name}, ${resident}, ${count});",
        {{"resident", resident},
         {"objects", objects},
         {"token", token},
         {"frame", frame},
         {"name", stringLiteral(point.name)},
         {"count", std::to_string(point.resident.size())}});
  }

  const Unit &unit;
  const GuardedFunction &function;
  unsigned number;
  const GlueInput &input;
  std::string frame;
  mutable unsigned nameCount = 0;
};

constexpr const char *enterParameters =
    "struct tornado_glue_frame *, struct tornado_glue_unit *, unsigned, unsigned long, void *";

std::string declareGuardSymbol(const std::string &symbol, bool isCxx) {
  return std::string("extern ") + (isCxx ? "\"C\" " : "") +
         "__typeof__(tornado_glue_enter) *const " + symbol + " __attribute__((__weak__));\n";
}

} // namespace

bool waitsForLink(const std::vector<GuardUse> &guards) {
  return llvm::any_of(guards, [](const GuardUse &use) { return use.linkSlot.has_value(); });
}

std::string frameName(unsigned function) { return "tornado_frame" + std::to_string(function); }

std::string frameEntry(const Unit &unit, unsigned function, const GlueInput &input) {
  return GuardWriter(unit, function, input).entry();
}

std::string defineGuardSymbol(const std::string &symbol, bool isCxx) {
  return declareGuardSymbol(symbol, isCxx) + "__typeof__(tornado_glue_enter) *const " + symbol +
         " = tornado_glue_enter;\n";
}

void addGuardGlue(const Unit &unit, const GlueInput &input, Glue &glue) {
  bool isCxx = input.isCxx;
  std::string linkHandsOver = "0";
  if (!input.unitId.empty()) {
    std::string table = handOverTable(input.unitId);
    // In a `declare target` function, gcc accepts no array of unknown size.
    unsigned slots = 0;
    for (const std::vector<GuardUse> &uses : input.guards)
      for (const GuardUse &use : uses)
        slots = std::max(slots, use.linkSlot ? *use.linkSlot + 1 : 0);
    glue.prologue += std::string("extern ") + (isCxx ? "\"C\" " : "") + "const char " + table +
                     '[' + std::to_string(slots + 1) +
                     "] __attribute__((__weak__, __visibility__(\"hidden\")));\n";
    linkHandsOver = table + " && " + table + "[tornado_slot]";
  }
  // Where guards count as cold, the host compiler spends far less time on them.
  glue.prologue += runtimeFunction("int", "enter", enterParameters, isCxx) +
                   runtimeFunction("void", "leave", "struct tornado_glue_frame *", isCxx) +
                   runtimeFunction("__attribute__((__cold__)) void", "guard",
                                   "struct tornado_glue_frame *, unsigned, const struct "
                                   "tornado_glue_object *, unsigned, int",
                                   isCxx) +
                   runtimeFunction("int", "begin_schedule",
                                   "struct tornado_glue_frame *, int *, const char *, const struct "
                                   "tornado_glue_object *, unsigned",
                                   isCxx) +
                   runtimeFunction("void", "end_schedule", "int *", isCxx) +
                   fill(guardHelpers, {{"quiet", quiet},
                                       {"linkHandsOver", linkHandsOver},
                                       {"entered", std::to_string(TORNADO_ENTERED)},
                                       {"putOff", std::to_string(TORNADO_ENTRY_PUT_OFF)}});
  if (llvm::any_of(unit.functions,
                   [](auto &function) { return function.meetsTeam || function.startsTeam; }))
    glue.prologue +=
        libraryFunction("omp_get_level", "void", isCxx) +
        runtimeFunction("int", "fork", "struct tornado_glue_frame *, int", isCxx) +
        runtimeFunction("int", "share", "struct tornado_glue_frame *, int", isCxx) +
        runtimeFunction("int", "enter_team",
                        "struct tornado_glue_frame *, struct tornado_glue_frame *, int", isCxx) +
        runtimeFunction("void", "leave_team", "struct tornado_glue_frame *", isCxx) +
        fill(teamHelpers, {{"quiet", quiet}});
  if (llvm::any_of(unit.functions, reportsProgress))
    glue.prologue +=
        fill(progressHelpers,
             {{"quiet", quiet},
              {"functions", std::to_string(unit.functions.size())},
              {"entered", std::to_string(TORNADO_ENTERED)},
              {"mostCalls", "4"},
              {"doubles", std::to_string(2 * sizeof(tornado_sample) / sizeof(double))},
              {"declaration",
               runtimeFunction("__attribute__((__cold__)) void", "sample_progress",
                               "struct tornado_glue_progress *, const double *, unsigned, int",
                               isCxx)}});
  if (llvm::any_of(unit.functions, std::mem_fn(&GuardedFunction::mapsForOpenMp)))
    glue.prologue += libraryFunction("omp_get_num_devices", "void", isCxx);
  if (llvm::any_of(unit.functions, std::mem_fn(&GuardedFunction::mapsForOpenAcc)))
    glue.prologue += libraryFunction("acc_get_num_devices", "int", isCxx);
  std::set<std::string> symbols;
  CalleeTests callees;
  for (auto [number, function, uses] : llvm::enumerate(unit.functions, input.guards)) {
    GuardWriter writer(unit, number, input);
    if (function.inlineToken)
      glue.edits.push_back({*function.inlineToken, Edit::Position::Before,
                            std::string("__attribute__((__always_inline__)) ") +
                                (function.isDeclaredInline ? "" : "inline ")});
    // A kernel has a frame for its launch, and none for each of its work-items.
    if (llvm::none_of(unit.sites, [own = number](const Site &site) {
          return site.signature && site.frame == own;
        }))
      glue.edits.push_back({function.bodyToken, Edit::Position::After, writer.entry()});
    for (auto [point, use] : llvm::zip(function.points, uses)) {
      if (std::string text = writer.glueFor(point, use, callees); !text.empty())
        glue.edits.push_back({point.token, point.position, text});
      symbols.insert(use.symbols.begin(), use.symbols.end());
    }
    for (const std::string &symbol : function.symbols)
      if (function.isTentative)
        symbols.insert(symbol);
      else
        glue.epilogue += defineGuardSymbol(symbol, isCxx);
  }
  for (const std::string &symbol : symbols)
    glue.prologue += declareGuardSymbol(symbol, isCxx);
  glue.prologue += callees.definitions();
}

} // namespace tornado
