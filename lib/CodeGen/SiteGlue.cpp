// The glue that stands before a loop.
#include "GlueParts.h"

#include "tornado/Support/Text.h"
#include "tornado/runtime.h"

#include <llvm/ADT/STLExtras.h>

namespace tornado {
namespace {

/// If they meet, the team's threads wait while its first launches the loop, and all learn how that
/// went. The pragmas bind to the caller's team, and no clause of that team's can object to these
/// variables.
constexpr const char *teamFunctions = R"(
${quiet} __attribute__((__noinline__)) static int tornado_near(struct tornado_glue_frame *tornado_frame) {
  int tornado_level = tornado_omp_get_level();
  if (tornado_level != 1 || !tornado_glue_thread_here()->tornado_loops_to_pass)
    return tornado_glue_approach(tornado_frame, tornado_level, tornado_omp_get_thread_num());
  --tornado_glue_thread_here()->tornado_loops_to_pass;
  return tornado_glue_thread_here()->tornado_role;
}

${quiet} static int tornado_gather(void **tornado_team, unsigned long tornado_mixed) {
  void *tornado_shared = tornado_glue_find_team(tornado_mixed, tornado_omp_get_level());
  if (tornado_shared) {
#pragma omp barrier
  } else {
#pragma omp single copyprivate(tornado_shared)
    tornado_shared = tornado_glue_open_team(tornado_mixed, tornado_omp_get_level());
  }
  *tornado_team = tornado_shared;
  return tornado_glue_join_team(tornado_shared, tornado_mixed, tornado_omp_get_thread_num(), tornado_omp_get_num_threads());
}

${quiet} static int tornado_disperse(void *tornado_team, int tornado_done, struct tornado_glue_frame *tornado_frame) {
  if (tornado_omp_get_thread_num() == 0)
    tornado_glue_tell_team(tornado_team, tornado_done);
  return tornado_glue_hear_team(tornado_team, tornado_frame);
}
)";

/// A thread that has cancelled the region would never come to a meeting.
constexpr const char *teamLaunch = R"(  void *tornado_team = 0;
  char tornado_value[32];
  unsigned long tornado_mixed = 0;
  int tornado_done = 0, tornado_wanted = tornado_near(${frame});
  if (tornado_wanted == ${meet}) {
  if (tornado_omp_get_cancellation()) {
  (void)${count};
  tornado_wanted = 0;
  } else {
${digest}  tornado_wanted = tornado_gather(&tornado_team, tornado_mixed);
  }
  }
  if (tornado_wanted) {
${attempt}  }
  if (tornado_team)
  tornado_done = tornado_disperse(tornado_team, tornado_done, ${frame});
  tornado_done;
)";

/// The loop that writes a relay starts it with the variable's value, and the host's loop ends by
/// putting its result there. Each of the others takes the value back if the host is to run it.
constexpr const char *startRelay = R"(  if (${frame}.tornado_busy)
    tornado_glue_guard(&${frame}, (unsigned)${ends}, &tornado_objects[${object}], 1, 0);
  __builtin_memcpy(${relay}, (const void *)&${x}, sizeof(${x}));
)";
constexpr const char *putInRelay =
    "(void)__builtin_memcpy(${relay}, (const void *)&${x}, sizeof(${x})), ";
constexpr const char *takeFromRelay = R"(  if (!tornado_done) {
    if (${frame}.tornado_busy)
      tornado_glue_guard(&${frame}, (unsigned)${isRead}, &tornado_objects[${object}], 1, 0);
    __builtin_memcpy((void *)&${x}, ${relay}, sizeof(${x}));
  }
)";

class SiteWriter {
public:
  SiteWriter(const Unit &unit, unsigned index, const GlueInput &input)
      : site(unit.sites[index]), index(index), input(input),
        frame(site.frame ? '&' + frameName(*site.frame) : "0"), captures(site.captures) {
    for (Capture &capture : captures)
      if (capture.relay && !frameOfRelay(unit, *capture.relay, input))
        capture.relay.reset();
  }

  std::string text(SiteUse use) const {
    std::string statements = use == SiteUse::Counted ? countRefused()
                             : site.threads.isShared ? launchForTeam()
                                                     : launch();
    // Only inside braces is a pragma sure not to count as a statement.
    std::string test = std::string("__extension__ ({") +
                       (input.isSource ? " TORNADO_BEGIN\n" : "\n") + statements + "})";
    // The compiler then knows that the loop always runs, and what it initialises.
    if (use == SiteUse::Counted)
      test += " && 0";
    if (site.isInConstexpr)
      test.insert(0, "!__builtin_is_constant_evaluated() && ");
    return "if (" + test + (input.isSource ? ") { TORNADO_END" : ") {") + timedElse(use);
  }

  std::string expression(SiteUse use) const {
    return asExpression(use == SiteUse::Counted ? count(clearance()) : launch());
  }

private:
  std::string start() const {
    return "tornado_run(" + std::to_string(index) + ", " +
           (site.key.empty() ? "0" : "(tornado_name_types(), " + site.key + ')') + ", ";
  }

  /// A `tornado_clearance`, which is `otherwise` unless something speaks against a device.
  std::string clearance(const std::string &otherwise = std::to_string(TORNADO_WANTED)) const {
    std::string text;
    auto unless = [&](const std::string &obstacle, tornado_clearance clearance) {
      text += obstacle + " ? " + std::to_string(clearance) + " : ";
    };
    if (!site.condition.empty())
      unless("!(" + site.condition + ')', TORNADO_UNWANTED);
    if (site.threads.isOpenMpTarget)
      unless(hasOpenMpDevice, TORNADO_OTHER_DEVICE);
    if (site.threads.isOpenAcc)
      unless(hasOpenAccDevice, TORNADO_OTHER_DEVICE);
    if (site.threads.excludesOthers)
      unless(site.threads.isShared
                 ? "tornado_omp_get_active_level() > (tornado_omp_get_num_threads() > 1)"
                 : "tornado_omp_get_active_level()",
             TORNADO_OTHER_THREADS);
    return text + otherwise;
  }

  std::string countRefused() const {
    bool hasGuard = input.guardedLoops.contains(*site.token);
    return count(clearance(std::to_string(hasGuard ? TORNADO_GUARDED : TORNADO_WANTED)), hasGuard);
  }

  std::string count(const std::string &wanted, bool hasGuard = false) const {
    std::string isBusy = site.frame ? frameName(*site.frame) + ".tornado_busy || " : "";
    std::string report = start() + "0, 0, " + wanted + ", " + frame + ");\n";
    if (!site.threads.isShared)
      return "  " + (site.entryTest.empty() ? "" : '(' + isBusy + site.entryTest + ") && ") +
             report;
    // One thread counts it, and each needs all the data.
    return (site.frame && !hasGuard
                ? "  if (" + isBusy + "0)\n    tornado_glue_guard(" + frame + ", ~0U, 0, 0, 0);\n"
                : "") +
           "  tornado_omp_get_thread_num() == 0 && " + report;
  }

  static std::string asExpression(const std::string &statements) {
    return "__extension__ ({\n" + statements + "})";
  }

  std::string forEachRelay(bool isWritten, const char *pattern) const {
    std::string text;
    for (auto [number, capture] : llvm::enumerate(captures))
      if (capture.relay && capture.mayBeModified == isWritten)
        text += fill(pattern, {{"frame", frameName(*site.frame)},
                               {"relay", relayName(*capture.relay)},
                               {"x", capture.expression},
                               {"object", std::to_string(number)},
                               {"ends", std::to_string(TORNADO_RELAY_ENDS)},
                               {"isRead", std::to_string(TORNADO_RELAY_IS_READ)}});
    return text;
  }

  std::string attempt(const std::string &wanted) const {
    ObjectGlue objects = objectGlue(captures, input.isCxx);
    return objects.setUp + forEachRelay(/*isWritten=*/true, startRelay) +
           "  tornado_done = " + start() + ObjectGlue::arguments + ", " + wanted + ", " + frame +
           ");\n" + (site.parts.empty() ? forEachRelay(/*isWritten=*/false, takeFromRelay) : "") +
           (objects.copiesBack.empty() ? ""
                                       : "  if (tornado_done) {\n" + objects.copiesBack + "  }\n");
  }

  /// Statements, of which the last has the value of the launch.
  std::string launch() const {
    return "  int tornado_wanted = " + clearance() + ", tornado_done = 0;\n" +
           attempt("tornado_wanted") + "  tornado_done;\n";
  }

  static std::string addToDigest(const Capture &capture) {
    auto mix = [](const std::string &what) {
      return "  tornado_mixed = tornado_glue_digest(tornado_mixed, " + what + ");\n";
    };
    const std::string &name = capture.expression;
    if (capture.kind == Capture::Kind::This || capture.kind == Capture::Kind::RegisterCopy)
      return mix("0, (unsigned long)" + name);
    if (!capture.isScalar)
      return mix("0, (unsigned long)__builtin_addressof(" + name + ')');
    return "  __builtin_memcpy(tornado_value, (const void *)&" + name + ", sizeof(" + name +
           "));\n" + mix("tornado_value, sizeof(" + name + ')');
  }

  std::string launchForTeam() const {
    std::string digest;
    for (const Capture &capture : site.captures)
      if (llvm::is_contained(site.threads.agreed, capture.expression))
        digest += addToDigest(capture);
    return fill(teamLaunch, {{"frame", frame},
                             {"meet", std::to_string(TORNADO_MEET)},
                             {"count", asExpression(count(std::to_string(TORNADO_CANCELLABLE)))},
                             {"digest", digest},
                             {"attempt", attempt("tornado_wanted < 0 ? tornado_wanted : " +
                                                 clearance("tornado_wanted"))}});
  }

  /// Whether the loop leaves a value in the variable that the program uses anyway. Asking for any
  /// other would make the host's loop compute it.
  bool isCopiedResult(const Capture &capture) const {
    auto isUnused = [&](const OutlinedObject &object) {
      return object.name == capture.expression && object.isUnusedAfter;
    };
    return (capture.kind == Capture::Kind::Copy || capture.kind == Capture::Kind::RegisterCopy) &&
           capture.mayBeModified && llvm::none_of(site.instances, [&](const Instance &instance) {
             return llvm::any_of(instance.outlined.objects, isUnused);
           });
  }

  /// An expression that reports the end of the host's loop. TORNADO_CHECK may then ask for the
  /// variables of which the launch had only copies.
  std::string reportOfEnd(SiteUse use) const {
    std::string report = "tornado_ran(" + std::to_string(index) + ')';
    // While its function's entry is put off, the runtime has not heard of the loop.
    if (site.frame)
      report = fill("(${frame}.tornado_entry != ${putOff} && ${report})",
                    {{"frame", frameName(*site.frame)},
                     {"putOff", std::to_string(TORNADO_ENTRY_PUT_OFF)},
                     {"report", report}});
    std::vector<Capture> left;
    bool hasResults = false;
    for (const Capture &capture : site.captures) {
      hasResults |= isCopiedResult(capture);
      left.push_back(isCopiedResult(capture) || capture.kind == Capture::Kind::Pack ? capture
                                                                                    : Capture());
      left.back().relay.reset();
    }
    if (!hasResults || use == SiteUse::Counted || site.threads.isShared || !site.parts.empty())
      return "(void)" + report;
    return fill("__extension__ ({ ${begin}if (${report}) {\n${setUp}  "
                "tornado_glue_host_left(${arguments});\n} ${end}(void)0; })",
                {{"begin", input.isSource ? "TORNADO_BEGIN " : ""},
                 {"report", report},
                 {"setUp", objectGlue(left, input.isCxx).setUp},
                 {"arguments", ObjectGlue::arguments},
                 {"end", input.isSource ? "TORNADO_END " : ""}});
  }

  /// The rest of the `if`, whose `else` tells the runtime when the host has finished the loop. Glue
  /// stands only before a loop, so the call is the step of a `for` that runs once. C89 cannot
  /// declare a flag there, and a constexpr function cannot have a label.
  std::string timedElse(SiteUse use) const {
    return fill(
        input.isCxx ? "\n} else for (bool tornado_once${n} = true; tornado_once${n}; "
                      "tornado_once${n} = false, ${unless}${report})\n"
                    : "\n  tornado_after${n}:;\n} else for (;; __extension__ ({ ${begin}"
                      "${report}; ${end}goto tornado_after${n}; }))\n",
        {{"n", std::to_string(index)},
         {"report", (site.parts.empty() ? forEachRelay(/*isWritten=*/true, putInRelay) : "") +
                        reportOfEnd(use)},
         {"unless", site.isInConstexpr ? "__builtin_is_constant_evaluated() ? void() : " : ""},
         {"begin", input.isSource ? "TORNADO_BEGIN " : ""},
         {"end", input.isSource ? "TORNADO_END " : ""}});
  }

  const Site &site;
  unsigned index;
  const GlueInput &input;
  std::string frame;
  /// The site's, with only the relays that are in use.
  std::vector<Capture> captures;
};

void addThreadFunctions(const HostThreads &needs, bool isCxx, Glue &glue) {
  if (needs.isOpenAcc)
    glue.prologue += libraryFunction("acc_get_num_devices", "int", isCxx);
  if (needs.isShared || needs.excludesOthers || needs.isOpenMpTarget)
    for (const char *name : {"omp_get_thread_num", "omp_get_num_threads", "omp_get_level",
                             "omp_get_active_level", "omp_get_num_devices", "omp_get_cancellation"})
      glue.prologue += libraryFunction(name, "void", isCxx);
  if (!needs.isShared)
    return;
  glue.prologue += runtimeFunction("unsigned long", "digest",
                                   "unsigned long, const void *, unsigned long", isCxx) +
                   "static int tornado_near(struct tornado_glue_frame *);\n"
                   "static int tornado_gather(void **, unsigned long);\n"
                   "static int tornado_disperse(void *, int, struct tornado_glue_frame *);\n";
  glue.epilogue +=
      runtimeFunction("int", "approach", "struct tornado_glue_frame *, int, int", isCxx) +
      runtimeFunction("void *", "find_team", "unsigned long, int", isCxx) +
      runtimeFunction("void *", "open_team", "unsigned long, int", isCxx) +
      runtimeFunction("int", "join_team", "void *, unsigned long, int, int", isCxx) +
      runtimeFunction("void", "tell_team", "void *, int", isCxx) +
      runtimeFunction("int", "hear_team", "void *, struct tornado_glue_frame *", isCxx) +
      fill(teamFunctions, {{"quiet", quiet}});
}

} // namespace

std::string launchExpression(const Unit &unit, unsigned site, const GlueInput &input) {
  return SiteWriter(unit, site, input).expression(input.sites[site]);
}

void addSiteGlue(const Unit &unit, const GlueInput &input, Glue &glue) {
  HostThreads needs;
  // A fusion's glue goes around that of its loops.
  for (bool isFusion : {true, false})
    for (auto [index, site, use] : llvm::enumerate(unit.sites, input.sites)) {
      if (use == SiteUse::None || site.origin == bundle::Origin::Kernel ||
          site.parts.empty() == isFusion)
        continue;
      glue.edits.push_back({*site.token, Edit::Position::BeforeLoop,
                            SiteWriter(unit, index, input).text(use) + (isFusion ? "{\n" : "")});
      if (isFusion)
        glue.edits.push_back({site.lastToken, Edit::Position::After, " }"});
      needs.isShared |= site.threads.isShared;
      needs.excludesOthers |= site.threads.excludesOthers;
      needs.isOpenMpTarget |= site.threads.isOpenMpTarget;
      needs.isOpenAcc |= site.threads.isOpenAcc;
    }
  addThreadFunctions(needs, input.isCxx, glue);
}

} // namespace tornado
