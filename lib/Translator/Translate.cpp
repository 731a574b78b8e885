#include "GuardCompiler.h"
#include "LinkData.h"
#include "LoopCompiler.h"
#include "Survey.h"
#include "TimeLoops.h"
#include "Variables.h"

#include "tornado/Bundle/Format.h"
#include "tornado/Bundle/VariantText.h"
#include "tornado/CodeGen/Glue.h"

#include <llvm/IR/Module.h>

#include <llvm/Transforms/Utils/Cloning.h>

namespace tornado {
namespace {

/// A path as `__FILE__` would give it, so that an object need not depend on where it was built.
std::string recordedPath(llvm::StringRef path, const std::vector<std::string> &flags) {
  for (llvm::StringRef flag : llvm::reverse(flags))
    if (flag.consume_front("-ffile-prefix-map=") || flag.consume_front("-fmacro-prefix-map="))
      if (auto [from, to] = flag.split('='); path.consume_front(from))
        return (to + path).str();
  return path.str();
}

class Translation {
public:
  Translation(Unit &unit, const TranslationOptions &options, Reporter &reporter, LoopCount &count)
      : unit(unit), options(options), reporter(reporter), count(count) {
    glue.isCxx = options.frontend.isCxx;
    glue.isSource = options.output == TranslationOptions::Output::Source;
    glue.wrapsLibraries = options.wrapsLibraries && !glue.isSource;
    if (!unit.module)
      return;
    if (options.frontend.wholeProgram && options.hostOnly.empty()) {
      linkData = exportUnit(unit);
      for (const auto &[name, global] : unit.globals)
        indexOf(name);
    }
    // Making kernels changes their callees, and the guards need those as they are.
    loopModule = llvm::CloneModule(*unit.module);
    compiler.emplace(
        *loopModule,
        [this](const llvm::GlobalValue &global) { return indexOf(global.getName().str()); },
        reporter, options.report);
  }

  Translated run() {
    for (auto [index, site] : llvm::enumerate(unit.sites))
      glue.sites.push_back(compileSite(site, index));
    compileFunctions();
    if (!unit.functions.empty() ||
        llvm::any_of(glue.sites, [](SiteUse use) { return use != SiteUse::None; }))
      glue.bundle = bundle::write(result);
    if (linkData) {
      linkData->globals = globalNames;
      linkData->count = count;
      linkData->bundle = linkData->loops.empty() && linkData->statements.empty() ? "" : glue.bundle;
      glue.unitId = linkData->unitId;
      glue.linkData = writeLinkData(*linkData);
    }
    return {output(), glue.linkData};
  }

private:
  std::string output() const {
    switch (options.output) {
    case TranslationOptions::Output::Glue:
      return spliceIntoHostOutput(options.frontend.hostOutput, unit.stream, makeGlue(unit, glue));
    case TranslationOptions::Output::Source:
      return rewriteSource(unit.stream, makeGlue(unit, glue), options.destination);
    case TranslationOptions::Output::Bundle:
      return bundle::write(result);
    default:
      break;
    }
    return listing();
  }

  std::optional<Index> indexOf(const std::string &name) {
    auto global = unit.globals.find(name);
    if (global == unit.globals.end())
      return std::nullopt;
    if (!llvm::is_contained(globalNames, name)) {
      globalNames.push_back(name);
      glue.globals.push_back(global->second);
    }
    return llvm::find(globalNames, name) - globalNames.begin();
  }

  void compileFunctions() {
    if (!unit.module)
      return;
    auto nameOf = [](const llvm::GlobalValue &global) { return global.getName().str(); };
    HostLowering lowering(*unit.module,
                          {[&](auto &global) { return unit.globals.contains(nameOf(global)); },
                           [&](auto &global) { return *indexOf(nameOf(global)); }});
    std::set<unsigned> refusedLoops;
    for (auto [site, use] : llvm::zip(unit.sites, glue.sites))
      if (use == SiteUse::Counted)
        refusedLoops.insert(*site.token);
    CompiledGuards guards =
        compileGuards(unit, lowering, result, refusedLoops, linkData.has_value());
    glue.guardedLoops = std::move(guards.guardedLoops);
    glue.guards = std::move(guards.uses);
    std::vector<GuardedStatement> undecided = reportTimeLoops(
        std::move(guards.statements), result, options.report.remarks ? &reporter : nullptr);
    if (linkData) {
      linkData->guards = std::move(guards.waiting);
      linkData->statements = std::move(undecided);
    }
    glue.harmlessHandlers = findHarmlessHandlers(unit, lowering);
    for (bundle::GuardedFunction &function : result.functions)
      function.file = recordedPath(function.file, options.frontend.clangFlags);
  }

  std::string listing() const {
    std::string text;
    for (const bundle::Loop &loop : result.loops)
      if (loop.refusal.empty())
        text += bundle::listingOf(loop.kernel);
    return text;
  }

  /// An inner loop is tried by itself only if the one around it has no kernel, or may lack a proof.
  bool isCovered(const Site &site) const {
    return site.parent && unit.sites[*site.parent].origin != bundle::Origin::Found &&
           (whollyOffloaded.contains(*site.parent) || isCovered(unit.sites[*site.parent]));
  }

  SiteUse compileSite(Site &site, unsigned index) {
    if (site.instances.empty() || isCovered(site) ||
        !llvm::all_of(site.parts, [&](unsigned part) { return whollyOffloaded.contains(part); }))
      return SiteUse::None;
    std::size_t first = result.loops.size();
    bundle::Loop common{site.name,
                        "",
                        recordedPath(site.place.file, options.frontend.clangFlags),
                        site.place.line,
                        index,
                        bundle::otherInstances,
                        {},
                        "",
                        {},
                        site.origin,
                        site.parts};
    common.isSharedByTeam = site.threads.isShared;
    common.sizesTeams = site.threads.sizesTeams;
    unsigned offloaded = 0;
    for (const Instance &instance : site.instances) {
      bundle::Loop &loop = result.loops.emplace_back(common);
      loop.instantiation = instance.templateArguments;
      loop.instance = instance.key;
      for (const OutlinedObject &object : instance.outlined.objects)
        loop.objectSizes.push_back(object.size);
      offloaded += compileInstance(loop, site, instance);
    }
    if (site.origin == bundle::Origin::Fused && offloaded < site.instances.size()) {
      result.loops.resize(first);
      return SiteUse::None;
    }
    if (site.origin != bundle::Origin::Fused) {
      unsigned ready =
          llvm::count_if(llvm::drop_begin(result.loops, first),
                         [](const bundle::Loop &loop) { return loop.refusal.empty(); });
      count.all += site.instances.size();
      count.withKernels += ready;
      count.waitingForLink += offloaded - ready;
    }
    // What a kernel gives each iteration a copy of may differ between the threads of a team.
    for (const bundle::Loop &loop : llvm::drop_begin(result.loops, first))
      for (const bundle::Array &array : loop.kernel.arrays)
        if (array.storage >= bundle::Storage::Private && site.instances.size() == 1)
          std::erase(site.threads.agreed, array.name);
    if (!site.key.empty()) {
      common.refusal = Refusal{Reason::Instantiation,
                               {},
                               "the host compiler made an instantiation that Clang did not"}
                           .summary();
      result.loops.push_back(common);
    }
    if (offloaded == site.instances.size())
      whollyOffloaded.insert(index);
    return !site.token ? SiteUse::None : offloaded ? SiteUse::Launched : SiteUse::Counted;
  }

  /// The front end's checks of the two compilers come before all that lowering would object to.
  Refusal withFurtherRefusals(Refusal first, bundle::Loop unused, const Site &site,
                              const Instance &instance) {
    try {
      if (first.reason == Reason::EvaluationOrder && !bundle::isAttempt(site.origin))
        compiler->compile(unused, site.place, instance.outlined, unit.floatingPoint, site.depth);
    } catch (Refusal &later) {
      std::vector<Refusal> rest = std::exchange(later.further, {});
      rest.insert(rest.begin(), later);
      llvm::copy_if(rest, std::back_inserter(first.further), [&](const Refusal &refusal) {
        return !(linkData && refusal.needsOtherFiles());
      });
    }
    return first;
  }

  bool compileInstance(bundle::Loop &loop, Site &site, const Instance &instance) {
    try {
      if (!options.hostOnly.empty())
        throw Refusal{Reason::HostFlag, {}, "no kernel can follow " + options.hostOnly};
      if (instance.refusal)
        throw withFurtherRefusals(*instance.refusal, loop, site, instance);
      compiler->compile(loop, site.place, instance.outlined, unit.floatingPoint, site.depth);
      loop.variables = findVariables(loop.kernel, instance, glue.globals);
      return true;
    } catch (const Refusal &refusal) {
      if (!refusal.needsOtherFiles() || !linkData || bundle::isAttempt(site.origin)) {
        refuse(loop, site.place, refusal, reporter, options.report);
        return false;
      }
      loop.refusal =
          refusal.cause + ", and the program was not linked with --tornado-whole-program";
      glue.waitingSites.insert(loop.site);
      // The glue is written before the link shows whether another file's function has atomics.
      site.threads.excludesOthers |= unit.followsTeams && !site.signature;
      linkData->loops.push_back({unsigned(result.loops.size() - 1), site.place.column,
                                 instance.outlined, site.threads.excludesOthers});
      return true;
    }
  }

  Unit &unit;
  const TranslationOptions &options;
  Reporter &reporter;
  LoopCount &count;
  std::unique_ptr<llvm::Module> loopModule;
  std::optional<LoopCompiler> compiler;
  std::optional<LinkData> linkData;
  bundle::Bundle result;
  GlueInput glue;
  std::vector<std::string> globalNames;
  std::set<unsigned> whollyOffloaded;
};

} // namespace

std::optional<Translated> translate(const TranslationOptions &options) {
  if (options.output == TranslationOptions::Output::Suggestions) {
    const std::optional<std::string> suggestions = suggestLoops(options);
    return suggestions ? std::optional(Translated{*suggestions, ""}) : std::nullopt;
  }
  llvm::LLVMContext context;
  FrontendOptions frontend = options.frontend;
  Adoption &adoption = frontend.adoption;
  bool hasCandidates =
      adoption.isAutomatic ||
      (adoption.openAcc && llvm::StringRef(frontend.hostOutput).contains("#pragma acc"));
  LoopCount count{.all = options.loopsPassedOver};
  adoption.chosen = hasCandidates && options.hostOnly.empty() ? chooseLoops(options, count)
                                                              : std::set<unsigned>();
  if (!adoption.chosen)
    return std::nullopt;
  frontend.guards &=
      options.hostOnly.empty() && options.output != TranslationOptions::Output::OpenCl;
  std::optional<Unit> unit = parseUnit(frontend, context);
  if (!unit)
    return std::nullopt;
  Reporter reporter(options.report.color, options.report.warnings);
  for (const auto &[place, reason] : unit->idleSchedules)
    reporter.report(
        {{Severity::Warning, place,
          "this schedule has no effect, because " + reason + " [tornado-idle-schedule]"}});
  for (const auto &[place, reason] : unit->unguardedFunctions)
    if (options.report.remarks)
      reporter.report(
          {{Severity::Remark, place, "no data stays on a device here, because " + reason}});
  Translated output = Translation(*unit, options, reporter, count).run();
  if (options.report.remarks)
    reporter.report({{Severity::Remark, {}, count.describe(frontend.source)}});
  return reporter.sawError() ? std::nullopt : std::optional(std::move(output));
}

} // namespace tornado
