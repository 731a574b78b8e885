#include "UnitBuilder.h"

#include "CodeAddresses.h"
#include "Construct.h"
#include "Enclosures.h"
#include "Fusion.h"
#include "InnerDirectives.h"
#include "KernelTargets.h"
#include "Kernels.h"
#include "LibraryRule.h"
#include "LoopShape.h"
#include "NamedData.h"
#include "Outline.h"
#include "Relays.h"
#include "StatementKinds.h"
#include "TeamsRegion.h"
#include "Unescaped.h"
#include "tornado/Support/Faults.h"

#include <llvm/Support/Path.h>

using namespace clang;

namespace tornado {

UnitBuilder::UnitBuilder(Sema &sema, Source &source, const FrontendOptions &options, Unit &unit)
    : sema(sema), source(source), options(options), unit(unit),
      findings(searchUnit(sema.Context, source)), captureFinder(sema.Context, source) {
  for (auto [index, pragma] : llvm::enumerate(source.log.pragmas))
    if (pragma.kind == Pragma::Kind::Parallel)
      addSite(index);
  loops.resize(unit.sites.size());
  captured.resize(unit.sites.size());
  bool isWellFormed = !sema.Diags.hasErrorOccurred();
  for (const MarkedLoop &marked : findings.loops) {
    unsigned index = siteOfPragma.at(marked.pragma);
    Site &site = unit.sites[index];
    loops[index].push_back(&marked);
    site.instances.emplace_back().templateArguments =
        Identities::describeArguments(*marked.function);
    if (marked.enclosingPragma)
      site.parent = siteOfPragma.at(*marked.enclosingPragma);
    site.isInConstexpr |= marked.function->isConstexpr();
    if (site.origin == bundle::Origin::Kernel)
      describeKernel(site, marked);
    else if (isWellFormed && bodyOfFor(marked.loop))
      checkClauses(marked, sema.Context, source);
  }
  nameSites();
  if (options.fuses && isWellFormed) {
    addFusions();
    addEnclosures();
  }
  addHostOnlySites();
}

void UnitBuilder::addSite(unsigned index) {
  const Pragma &pragma = source.log.pragmas[index];
  siteOfPragma[index] = unit.sites.size();
  Site &site = unit.sites.emplace_back();
  site.name = pragma.name;
  site.condition = pragma.condition;
  site.place = source.placeOf(pragma.isDirective ? pragma.introducer
                                                 : sema.SourceMgr.getExpansionLoc(pragma.keyword));
  site.origin = pragma.origin;
  if (pragma.token)
    site.token = pragma.token;
  else if (pragma.position < source.seen.size())
    site.token = source.tokenAt(source.seen[pragma.position].getLocation());
}

void UnitBuilder::describeKernel(Site &site, const MarkedLoop &body) const {
  std::optional<TokenRange> braces = source.tokensOf(body.loop->getSourceRange());
  // Without glue, not even the host could run it.
  if (!braces || !source.stream.tokens[braces->first].inHostOutput ||
      !source.stream.tokens[braces->last].inHostOutput)
    return reportError(sema.Diags, source.log.pragmas[body.pragma].keyword,
                       "the host compiler does not see this kernel as Clang does");
  site.lastToken = braces->last;
  site.signature = signatureOf(*body.function);
}

void UnitBuilder::nameSites() {
  llvm::StringMap<unsigned> counts;
  // Inner loops come last, so that marking one does not rename the outermost loops.
  for (bool inner : {false, true})
    for (auto [site, marked] : llvm::zip(unit.sites, loops)) {
      if (site.parent.has_value() != inner)
        continue;
      std::string function = marked.empty() ? "loop" : nameOfFunction(marked[0]->function);
      unsigned number = ++counts[function];
      if (site.name.empty())
        site.name = number == 1 ? function : function + '#' + std::to_string(number);
    }
}

void UnitBuilder::addFusions() {
  std::map<std::vector<unsigned>, std::vector<const MarkedLoop *>> bySites;
  for (const std::vector<const MarkedLoop *> &run : findNeighbours(findings, source)) {
    MarkedLoop &fused = fusions.emplace_back(*run[0]);
    std::vector<unsigned> parts;
    for (const MarkedLoop *part : run) {
      parts.push_back(siteOfPragma.at(part->pragma));
      if (part != run[0])
        fused.followers.push_back(part->loop);
    }
    bySites[parts].push_back(&fused);
  }
  for (const auto &[parts, instances] : bySites)
    if (std::ranges::equal(instances, loops[parts[0]], {}, &MarkedLoop::loop, &MarkedLoop::loop))
      addFusion(parts, instances, instances[0]->followers.back());
}

void UnitBuilder::addEnclosures() {
  std::map<unsigned, std::vector<const MarkedLoop *>> byToken;
  for (const MarkedLoop &enclosure : findEnclosures(findings, source))
    byToken[*source.tokenAt(enclosure.loop->getBeginLoc())].push_back(
        &fusions.emplace_back(enclosure));
  for (const auto &[token, instances] : byToken) {
    unsigned part = siteOfPragma.at(instances[0]->pragma);
    if (!std::ranges::equal(instances, loops[part], {}, &MarkedLoop::enclosed))
      continue;
    if (Site *site = addFusion({part}, instances, instances[0]->loop)) {
      site->token = token;
      site->depth = enclosingNestOf(instances[0]->loop).size() + 1;
    }
  }
}

Site *UnitBuilder::addFusion(const std::vector<unsigned> &parts,
                             const std::vector<const MarkedLoop *> &instances, Stmt *last) {
  std::optional<unsigned> lastToken = lastTokenOf(last, source);
  if (!lastToken || !source.stream.tokens[*lastToken].inHostOutput)
    return nullptr;
  Site site = unit.sites[parts[0]];
  site.origin = bundle::Origin::Fused;
  site.parts = parts;
  site.depth = perfectNestOf(instances[0]->loop).size();
  site.lastToken = *lastToken;
  loops.push_back(instances);
  captured.emplace_back();
  return &unit.sites.emplace_back(std::move(site));
}

void UnitBuilder::addHostOnlySites() {
  if (std::ssize(source.hostMarks) <=
      std::ranges::count(unit.sites, bundle::Origin::Marked, &Site::origin))
    return;
  std::size_t seenByClang = unit.sites.size();
  for (const Place &mark : source.hostMarks)
    if (llvm::none_of(ArrayRef(unit.sites).take_front(seenByClang), [&](const Site &site) {
          return site.place.line == mark.line &&
                 llvm::sys::path::filename(site.place.file) == llvm::sys::path::filename(mark.file);
        })) {
      Site &site = unit.sites.emplace_back();
      site.name = "loop";
      site.place = mark;
      site.instances.emplace_back().refusal =
          Refusal{Reason::CompilersDiffer, mark, "Clang, which makes the kernel, does not see it"};
    }
}

void UnitBuilder::refuseAll(const Refusal &refusal) {
  for (Site &site : unit.sites) {
    site.instances.assign(1, {});
    site.instances[0].refusal = refusal;
    if (site.token && !source.stream.tokens[*site.token].inHostOutput)
      site.token.reset();
  }
}

void UnitBuilder::checkPlace(Site &site, const Construct &construct) const {
  std::optional<unsigned> place = std::exchange(site.token, std::nullopt);
  if (!place || !source.stream.tokens[*place].inHostOutput)
    throw Refusal{Reason::CompilersDiffer, site.place,
                  "Clang, which makes the kernel, sees other code than the host compiler here"};
  const std::optional<LoopPragma> &hostPragma = source.stream.tokens[*place].hostPragma;
  construct.checkPlace();
  if (hostPragma && hostPragma->sharesAmongTeam && source.usesOpenMp() && !construct.hasDirective())
    throw Refusal{Reason::OpenMpTeam, {}, "every thread of an OpenMP team reaches it"};
  site.threads = construct.threads();
  site.token = place;
}

void UnitBuilder::outlineSite(unsigned index, CodeGenerator &generator) {
  Site &site = unit.sites[index];
  if (Construct(*loops[index][0], source).isInSharedLoop()) {
    site.instances.clear();
    loops[index].clear();
    return;
  }
  std::optional<Refusal> misplaced;
  try {
    checkPlace(site, Construct(*loops[index][0], source));
  } catch (const Refusal &refusal) {
    misplaced = refusal;
  }

  std::optional<std::array<Capture, 2>> shape;
  captured[index].resize(site.instances.size());
  auto forEachInstance = [&](auto step) {
    for (auto [instance, marked, values] : llvm::zip(site.instances, loops[index], captured[index]))
      try {
        if (!instance.refusal)
          confineFaults(site.place, site.origin, [&] { step(instance, *marked, values); });
      } catch (const Refusal &refusal) {
        instance.refusal = refusal;
      }
  };
  forEachInstance([&](Instance &, const MarkedLoop &marked, std::vector<CapturedValue> &values) {
    if (misplaced)
      throw Refusal(*misplaced);
    site.entryTest = site.instances.size() == 1 && !Construct(marked, source).isObeyed()
                         ? entryTest(marked, sema.Context, source)
                         : "";
    if (isTeamsRegion(marked, source))
      shape = shapeOfTeams(marked, source);
    if (marked.followers.empty()) {
      values = Construct(marked, source).findCaptures(captureFinder);
      return;
    }
    std::vector<std::vector<CapturedValue>> parts;
    parts.reserve(site.parts.size());
    for (unsigned part : site.parts)
      parts.push_back(captured[part].at(&values - captured[index].data()));
    values = joinCaptures(parts, marked.loop);
  });
  for (const std::vector<CapturedValue> &values : captured[index])
    for (const CapturedValue &value : values)
      if (const Capture &capture = value.capture;
          value.isPerThread && !capture.mayBeModified &&
          !llvm::is_contained(site.threads.agreed, capture.expression) &&
          (!value.variable || value.type->isScalarType() ||
           value.variable->getType()->isReferenceType()))
        site.threads.agreed.push_back(capture.expression);
  site.captures = mergeCaptures(captured[index]);
  if (site.signature)
    site.captures.push_back({Capture::Kind::Address, launchShape});
  if (shape)
    llvm::append_range(site.captures, *shape);
  unsigned number = 0;
  forEachInstance([&](Instance &instance, const MarkedLoop &marked,
                      std::vector<CapturedValue> &values) {
    values = inGlueOrder(site.captures, values, marked.function);
    std::string name = "__tornado_loop" + std::to_string(index) + '_' + std::to_string(number++);
    instance.outlined = outline(marked, values, name, sema, source, generator);
    for (const CapturedValue &value : values)
      instance.namedData.push_back(
          value.extent ? std::vector<NamedData>()
                       : nameDataOf(value.variable ? value.variable->getNameAsString() : "",
                                    value.type, sema.Context));
  });
}

void UnitBuilder::addRelay(const std::string &variable, std::vector<unsigned> sites) {
  auto captureIn = [&](Site &site) {
    auto found = std::ranges::find(site.captures, variable, &Capture::expression);
    return found != site.captures.end() && found->kind == Capture::Kind::Copy ? &*found : nullptr;
  };
  if (llvm::any_of(sites, [&](unsigned index) {
        return unit.sites[index].instances.size() != 1 || !captureIn(unit.sites[index]);
      }))
    return;
  auto isAmong = [&](unsigned index) { return llvm::is_contained(sites, index); };
  for (auto [index, site] : llvm::enumerate(unit.sites))
    if (Capture *capture = captureIn(site);
        capture && (isAmong(index) || llvm::any_of(site.parts, isAmong))) {
      capture->relay = unit.relays.size();
      for (OutlinedObject &object : site.instances[0].outlined.objects)
        object.isRelayed |= object.name == variable;
    }
  unit.relays.push_back({std::move(sites)});
}

void UnitBuilder::addRelays() {
  for (unsigned index = 0; index < loops.size(); ++index) {
    if (loops[index].size() != 1 || loops[index][0]->isFusion())
      continue;
    for (const CapturedValue &value : captured[index][0]) {
      std::vector<unsigned> sites{index};
      for (const MarkedLoop *reader : findOnlyReaders(value, *loops[index][0], findings, source))
        sites.push_back(siteOfPragma.at(reader->pragma));
      if (sites.size() > 1)
        addRelay(value.capture.expression, std::move(sites));
    }
  }
}

void UnitBuilder::outlineLoops(CodeGenerator &generator) {
  for (unsigned index = 0; index < loops.size(); ++index)
    if (!loops[index].empty())
      outlineSite(index, generator);
  if (options.guards) {
    addRelays();
    guards.emplace(sema, source, findings, captureFinder, generator, options.wholeProgram);
  }
  // They are no statements of the user's, so they must get no guards.
  markBarriersOfCallees(findings, source);
}

void UnitBuilder::checkUses(Site &site, Instance &instance, const MarkedLoop &loop,
                            ArrayRef<const NamedDecl *> uses) const {
  Construct construct(loop, source);
  for (const Directive *inside : construct.checkUses(uses)) {
    // Only Tornado's pragma says that iterations keep apart even in a critical section.
    instance.outlined.isVouchedFor &=
        construct.isMarkedOnly() || !inside->hasAny({"critical", "compare"});
    site.threads.excludesOthers |= source.isLive(*inside) && inside->hasAny({"critical", "atomic"});
  }
  instance.outlined.isVouchedFor &= !construct.runsAsFirstThread();
}

void UnitBuilder::finish(CodeGenerator &generator) {
  Agreement agreement(sema.Context, source, findings, generator, unit);
  Identities identities(sema.Context, source, findings, unit);
  KernelTargets targets(generator, agreement, source, findings, options.wholeProgram, unit);
  for (auto [site, marked, values] : llvm::zip(unit.sites, loops, captured)) {
    std::vector<const FunctionDecl *> functions;
    for (auto [instance, loop, own] : llvm::zip(site.instances, marked, values)) {
      functions.push_back(loop->function);
      if (instance.refusal)
        continue;
      try {
        confineFaults(site.place, site.origin, [&] {
          llvm::Function *code = generator.GetModule()->getFunction(instance.outlined.function);
          checkUses(site, instance, *loop, agreement.check(code, *loop, own, site.assumptions));
          targets.mark(*code, site.assumptions);
        });
      } catch (const Refusal &refusal) {
        instance.refusal = refusal;
      }
    }
    if (!functions.empty())
      identities.assignKeys(site, functions);
  }

  if (guards)
    for (auto [pragma, frame] : guards->finish(unit, identities, agreement))
      unit.sites[siteOfPragma.at(pragma)].frame = frame;
  for (Site &site : unit.sites)
    if (!site.parts.empty())
      site.frame = unit.sites[site.parts[0]].frame;

  for (const llvm::GlobalObject &object : generator.GetModule()->global_objects()) {
    const Decl *declaration = generator.GetDeclForMangledName(object.getName());
    if (const auto *variable = dyn_cast_or_null<VarDecl>(declaration)) {
      std::string name = spellDeclaration(*variable);
      // A constant member may have no definition to take the address of.
      if (!name.empty() && !variable->getType()->isReferenceType() &&
          !object.hasAvailableExternallyLinkage())
        unit.globals[object.getName().str()] = {
            name, !variable->getMostRecentDecl()->getType()->isIncompleteType(),
            nameDataOf(variable->getNameAsString(), variable->getType(), sema.Context)};
    }
    const auto *named = dyn_cast_or_null<NamedDecl>(declaration);
    if (options.wholeProgram && named && !object.isDeclaration() &&
        !object.getName().starts_with("__tornado_") &&
        !agreement.holdsFor(*named, object, unit.exportedAssumptions))
      unit.divergentFunctions.insert(object.getName().str());
  }
  if (guards) {
    describeLibrary(generator, source);
    listUnescaped(generator, source, findings, unit);
    listCodeAddresses(generator, agreement, options.wholeProgram, unit);
  }
  if (options.wholeProgram)
    markThreadedFunctions(generator, source);
  listOutputFunctions(*generator.GetModule(), unit);
  listCharacterTables(*generator.GetModule(), sema.Context, unit);
  unit.followsTeams = source.followsTeams;
  unit.unwinds = sema.getLangOpts().Exceptions;
}

} // namespace tornado
