#include "UnitBuilder.h"

#include "Closures.h"
#include "Divergence.h"

#include "EvaluationOrder.h"
#include "LoopShape.h"
#include "Outline.h"

#include <llvm/Support/Path.h>

using namespace clang;

namespace tornado {
namespace {

Refusal refusalFor(const Difference &difference) {
  return {Reason::CompilersDiffer, difference.place,
          "Clang, which makes the kernel, sees other code here than the host compiler"};
}

void refuseOpenOrder(Stmt *code, ArrayRef<const NamedDecl *> uses, EvaluationOrder &order,
                     const Source &source) {
  const Expr *conflict = code ? order.findConflict(code) : nullptr;
  for (const NamedDecl *used : uses)

    if (const auto *function = dyn_cast<FunctionDecl>(used);
        !conflict && function && source.isUserCode(function->getLocation()))
      conflict = order.findConflict(*function);
  if (conflict)
    throw Refusal{
        Reason::EvaluationOrder, source.placeOf(conflict->getExprLoc()),
        "one operand here changes what another uses, and compilers differ in which comes first"};
}

} // namespace

UnitBuilder::UnitBuilder(Sema &sema, Source &source, const FrontendOptions &options, Unit &unit)
    : sema(sema), source(source), options(options), unit(unit),
      findings(search(sema.Context, source)), captureFinder(sema.Context, source) {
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
    if (isWellFormed)
      checkClauses(marked, sema.Context, source);
  }
  nameSites();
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
  if (pragma.position < source.seen.size())
    site.token = source.tokenAt(source.seen[pragma.position].getLocation());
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

void UnitBuilder::addHostOnlySites() {
  if (source.hostMarks.size() <= unit.sites.size())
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

void UnitBuilder::outlineSite(unsigned index, CodeGenerator &generator) {
  Site &site = unit.sites[index];
  const SourceToken &token = source.stream.tokens[*site.token];
  bool isShared = token.hostPragma && token.hostPragma->sharesAmongTeam && source.usesOpenMp();
  if (isShared || !token.inHostOutput)
    site.token.reset();

  captured[index].resize(site.instances.size());
  auto forEachInstance = [&](auto step) {
    for (auto [instance, marked, values] : llvm::zip(site.instances, loops[index], captured[index]))
      try {
        if (!instance.refusal)
          step(instance, *marked, values);
      } catch (const Refusal &refusal) {
        instance.refusal = refusal;
      }
  };
  forEachInstance([&](Instance &, const MarkedLoop &marked, std::vector<CapturedValue> &values) {
    if (isShared)
      throw Refusal{Reason::OpenMpTeam, {}, "every thread of an OpenMP team reaches it"};
    if (!site.token)
      throw refusalFor({0, 0, {}, site.place});
    site.entryTest = site.instances.size() == 1 ? entryTest(marked, sema.Context, source) : "";
    values = captureFinder.find(marked);
  });
  site.captures = mergeCaptures(captured[index]);
  unsigned number = 0;
  forEachInstance([&](Instance &instance, const MarkedLoop &marked,
                      std::vector<CapturedValue> &values) {
    values = inGlueOrder(site.captures, values, marked.function);
    std::string name = "__tornado_loop" + std::to_string(index) + '_' + std::to_string(number++);
    instance.outlined = outline(marked, values, name, sema, source, generator);
  });
}

void UnitBuilder::outlineLoops(CodeGenerator &generator) {
  for (unsigned index = 0; index < loops.size(); ++index)
    if (!loops[index].empty())
      outlineSite(index, generator);
  if (options.guards)
    guards.emplace(sema, source, findings, captureFinder, generator, options.wholeProgram);
}

void UnitBuilder::finish(CodeGenerator &generator) {
  DivergenceCheck divergence(source, findings);
  EvaluationOrder order;
  ClosureLayouts closures(source, findings, unit.edits);
  Identities identities(sema.Context, source, findings, unit);
  auto checkAgreement = [&](const llvm::Function *outlined, const MarkedLoop &code,
                            const std::vector<CapturedValue> &values) {
    std::vector<const NamedDecl *> uses = reachedDeclarations(generator, outlined);
    TagSet tags;
    for (const CapturedValue &value : values)
      if (!value.type.isNull())
        collectTags(value.type, tags);
    for (const NamedDecl *used : uses)
      if (const auto *variable = dyn_cast<VarDecl>(used))
        collectTags(variable->getType(), tags);
    llvm::append_range(uses, tags);
    if (!source.differences.empty())
      if (const Difference *difference = divergence.affecting(code, uses))
        throw refusalFor(*difference);
    if (!source.hostIsClang)
      refuseOpenOrder(code.loop, uses, order, source);
    closures.fix(tags);
  };
  for (auto [site, marked, values] : llvm::zip(unit.sites, loops, captured)) {
    std::vector<const FunctionDecl *> functions;
    for (auto [instance, loop, own] : llvm::zip(site.instances, marked, values)) {
      functions.push_back(loop->function);
      if (instance.refusal)
        continue;
      try {
        checkAgreement(generator.GetModule()->getFunction(instance.outlined.function), *loop, own);
      } catch (const Refusal &refusal) {
        instance.refusal = refusal;
      }
    }
    if (!functions.empty())
      identities.assignKeys(site, functions);
  }

  if (guards)
    for (auto [pragma, frame] : guards->finish(unit, identities, checkAgreement))
      unit.sites[siteOfPragma.at(pragma)].frame = frame;

  for (const llvm::GlobalObject &object : generator.GetModule()->global_objects()) {
    const Decl *declaration = generator.GetDeclForMangledName(object.getName());
    if (const auto *variable = dyn_cast_or_null<VarDecl>(declaration)) {
      std::string name = spellDeclaration(*variable);
      if (!name.empty() && !variable->getType()->isReferenceType())
        unit.globals[object.getName().str()] = {
            name, !variable->getMostRecentDecl()->getType()->isIncompleteType()};
    }
    const auto *named = dyn_cast_or_null<NamedDecl>(declaration);
    if (options.wholeProgram && named && !source.differences.empty() && !object.isDeclaration() &&
        divergence.affecting(*named))
      unit.divergentFunctions.insert(object.getName().str());
  }
}

} // namespace tornado
