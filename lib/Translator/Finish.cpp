#include "Definitions.h"
#include "Dependencies.h"
#include "GuardCompiler.h"
#include "LinkCache.h"
#include "LinkData.h"
#include "LinkedOrder.h"
#include "LoopCompiler.h"
#include "ThreadedFunctions.h"
#include "TimeLoops.h"

#include "tornado/Analysis/CallTargets.h"
#include "tornado/Bundle/Format.h"
#include "tornado/CodeGen/Glue.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/FormatVariadic.h>

namespace tornado {
namespace {

std::unique_ptr<llvm::Module> linkUnits(const std::vector<LinkData> &units,
                                        llvm::LLVMContext &context) {
  auto whole = std::make_unique<llvm::Module>("program", context);
  llvm::Linker linker(*whole);
  for (const LinkData &unit : units) {
    auto module = llvm::parseBitcodeFile({unit.bitcode, unit.unitId}, context);
    if (!module)
      throw std::runtime_error(llvm::toString(module.takeError()));
    // Files may have been compiled with flags that LLVM would not link.
    (*module)->getModuleFlagsMetadata()->eraseFromParent();
    noteDefiningUnit(**module, unit.unitId);
    if (linker.linkInModule(std::move(*module)))
      throw std::runtime_error("the files' definitions conflict");
  }
  // A refusal can then give the real cause.
  for (const LinkData &unit : units)
    for (const std::string &name : unit.emptiedFunctions)
      if (llvm::Function *function = whole->getFunction(name);
          function && function->isDeclaration())
        function->addFnAttr(attribute::divergent);
  return whole;
}

/// The symbols of the functions whose calls lead to marked loops in other files. Those functions
/// now count as guarded, and the others that were in question as ordinary.
std::set<std::string> confirmGuards(const std::vector<LinkData> &units, llvm::Module &whole) {
  CallTargets targets(whole);
  llvm::DenseMap<llvm::Function *, llvm::SmallVector<llvm::Function *>> callers;
  llvm::SetVector<llvm::Function *> reaching;
  for (llvm::Function &function : whole) {
    if (function.hasFnAttribute(attribute::guarded))
      reaching.insert(&function);
    for (llvm::Instruction &instruction : llvm::instructions(function))
      if (auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction))
        for (llvm::Function *callee : targets.of(*call))
          callers[callee].push_back(&function);
  }
  llvm::StringSet<> confirmed;
  for (std::size_t next = 0; next < reaching.size(); ++next) {
    confirmed.insert(reaching[next]->getFnAttribute(attribute::guardedIf).getValueAsString());
    for (llvm::Function *caller : callers.lookup(reaching[next]))
      reaching.insert(caller);
  }
  std::set<std::string> symbols;
  for (const LinkData &unit : units)
    for (const std::vector<std::string> &own : unit.tentativeSymbols)
      if (llvm::any_of(own, [&](const std::string &symbol) { return confirmed.contains(symbol); }))
        symbols.insert(own.begin(), own.end());

  for (llvm::Function &function : whole)
    if (!function.isDeclaration() && function.hasFnAttribute(attribute::guardedIf)) {
      if (symbols.contains(function.getFnAttribute(attribute::guardedIf).getValueAsString().str()))
        function.addFnAttr(attribute::guarded);
      function.removeFnAttr(attribute::guardedIf);
    }
  return symbols;
}

class ProgramFinisher {
public:
  ProgramFinisher(const std::string &path, std::vector<LinkData> linked,
                  const std::vector<std::string> &wrapped, const ReportOptions &options,
                  LoopCount &count)
      : units(std::move(linked)), options(options), count(count), whole(linkUnits(units, context)) {
    // The linker gives other files' calls of these to the wrappers.
    for (const std::string &symbol : wrapped)
      if (llvm::Function *function = whole->getFunction(symbol);
          function && !function->hasLocalLinkage())
        function->addFnAttr(attribute::opaque);
    guardSymbols = confirmGuards(units, *whole);
    for (llvm::Function &function : *whole)
      if (function.hasFnAttribute(attribute::divergent)) {
        dropDefinition(function);
      } else if (function.hasFnAttribute(attribute::callTarget) &&
                 !function.hasFnAttribute(attribute::opaque)) {
        function.addFnAttr(attribute::kernelTarget);
      }
    // The kernels that were made earlier use globals too, so those of all units are listed.
    std::vector<std::string> names;
    for (const LinkData &unit : units) {
      bundles.push_back(unit.bundle.empty() ? bundle::Bundle() : bundle::read(unit.bundle));
      renumberGlobals(bundles.back(), [&](std::size_t own) { return own + globals.size(); });
      for (auto [index, name] : llvm::enumerate(unit.globals)) {
        indices.try_emplace(name, globals.size());
        globals.push_back({unit.unitId, unsigned(index)});
        names.push_back(name);
      }
    }
    cache.emplace(path, std::move(names));
    describeInputs();
  }

  std::optional<std::string> run() {
    std::vector<std::vector<bool>> handsOver = finishGuards();
    if (options.remarks)
      reportTimeLoops(units, bundles, *whole, reporter);
    if (!finishLoops())
      return std::nullopt;
    cache->save();
    if (options.remarks && reused)
      reporter.report({{Severity::Remark,
                        {},
                        "the link has kept " + std::to_string(reused) +
                            " guards from the last, and made " + std::to_string(made) + " anew"}});
    std::vector<LinkedUnit> finished;
    std::vector<std::string> unitIds;
    for (auto [unit, own, table] : llvm::zip(units, bundles, handsOver)) {
      unitIds.push_back(unit.unitId);
      if (!unit.bundle.empty())
        finished.push_back({unit.unitId, bundle::write(own), std::move(table)});
    }
    return makeLinkedGlue(finished, globals, guardSymbols, unitIds);
  }

private:
  /// Lowering changes the module, so this comes first.
  void describeInputs() {
    Dependencies dependencies(*whole, [&](const llvm::GlobalValue &global) {
      return indices.contains(global.getName().str());
    });
    for (const LinkData &unit : units) {
      std::string own = std::to_string(bundle::hash(writeLinkData(unit)));
      for (const WaitingGuard &waiting : unit.guards)
        inputs[waiting.statement] =
            own +
            dependencies.describe(whole->getFunction(waiting.statement), /*entersGuarded=*/false);
      for (const WaitingLoop &waiting : unit.loops) {
        std::vector<llvm::Function *> roots{whole->getFunction(waiting.outlined.function)};
        for (const NamedReduction &reduction : waiting.outlined.reductions)
          roots.push_back(whole->getFunction(reduction.combiner));
        if (!waiting.excludesOthers && dependencies.reaches(roots, attribute::hasOmpAtomic))
          mayLoseUpdates.insert(&waiting);
        FloatingPoint allowed = strictestOf(unit, dependencies.unitsOfCode(roots));
        arithmetic[waiting.outlined.function] = allowed;
        inputs[waiting.outlined.function] =
            own + dependencies.describe(roots, /*entersGuarded=*/true) +
            llvm::formatv("{0} {1} {2}", allowed.fast, allowed.contract, allowed.mayFlush).str();
      }
    }
  }

  /// A device builds all of a kernel in one way, and programs keep the code that needs exact
  /// arithmetic in files with flags of their own.
  FloatingPoint strictestOf(const LinkData &own, const std::set<std::string> &unitIds) const {
    FloatingPoint allowed = own.floatingPoint;
    for (const LinkData &unit : units)
      if (unitIds.contains(unit.unitId)) {
        allowed.fast &= unit.floatingPoint.fast;
        allowed.contract &= unit.floatingPoint.contract;
        allowed.mayFlush &= unit.floatingPoint.mayFlush;
      }
    return allowed;
  }

  bundle::Guard guardFor(const WaitingGuard &waiting, HostLowering &lowering) {
    if (std::optional<bundle::Bundle> kept = cache->find(inputs.at(waiting.statement))) {
      ++reused;
      return kept->functions.at(0).guards.at(0);
    }
    ++made;
    bundle::Bundle result;
    bundle::Guard &guard =
        result.functions.emplace_back().guards.emplace_back(finishGuard(waiting, *whole, lowering));
    cache->add(inputs.at(waiting.statement), result);
    return guard;
  }

  /// Returns each unit's table of the guards that hand over.
  std::vector<std::vector<bool>> finishGuards() {
    HostLowering lowering(*whole,
                          {[&](auto &global) { return indices.contains(global.getName().str()); },
                           [&](auto &global) { return indices.at(global.getName().str()); }});
    bool mayThrow = llvm::any_of(units, std::mem_fn(&LinkData::unwinds));
    std::vector<std::vector<bool>> tables;
    for (auto [unit, own] : llvm::zip(units, bundles)) {
      std::vector<bool> &table = tables.emplace_back();
      for (const WaitingGuard &waiting : unit.guards) {
        table.resize(std::max<std::size_t>(table.size(), waiting.slot + 1));
        if (!waiting.ownerSymbol.empty() && !guardSymbols.contains(waiting.ownerSymbol))
          continue;
        bundle::Guard finished = guardFor(waiting, lowering);
        // A caller without cleanups must not hand data to a callee that may throw past it.
        if (finished.handsOver && mayThrow && !unit.unwinds)
          continue;
        bundle::Guard &guard = own.functions.at(waiting.function).guards.at(waiting.guard);
        finished.line = guard.line;
        guard = std::move(finished);
        table[waiting.slot] = table[waiting.slot] || guard.handsOver;
      }
    }
    return tables;
  }

  bool finishLoops() {
    withholdThreadedFunctions(*whole);
    // Making a kernel inlines the functions that tell of this.
    std::map<const WaitingLoop *, std::optional<Refusal>> openOrders;
    CallTargets targets(*whole, attribute::kernelTarget);
    for (const LinkData &unit : units)
      for (const WaitingLoop &waiting : unit.loops)
        openOrders[&waiting] =
            findOpenOrder(*whole->getFunction(waiting.outlined.function), targets);
    LoopCompiler compiler(
        *whole,
        [&](const llvm::GlobalValue &global) {
          auto found = indices.find(global.getName().str());
          return found == indices.end() ? std::nullopt : std::optional(found->second);
        },
        reporter, options);
    for (auto [unit, described] : llvm::zip(units, bundles))
      for (const WaitingLoop &waiting : unit.loops) {
        bundle::Loop &loop = described.loops.at(waiting.index);
        Place place{loop.file, loop.line, waiting.column};
        // Remarks come only from making a kernel.
        const std::string &own = inputs.at(waiting.outlined.function);
        if (std::optional<bundle::Bundle> kept =
                options.remarks ? std::nullopt : cache->find(own)) {
          loop = kept->loops.at(0);
          continue;
        }
        try {
          if (const std::optional<Refusal> &refusal = openOrders[&waiting])
            throw Refusal(*refusal);
          if (mayLoseUpdates.contains(&waiting))
            throw Refusal{Reason::Synchronisation,
                          {},
                          "it reaches an 'omp atomic' of another file, whose variable other "
                          "threads may share"}
                .curedBy("compile the loop's file with -fopenmp and --tornado-from=openmp too");
          compiler.compile(loop, place, waiting.outlined, arithmetic.at(waiting.outlined.function));
          cache->add(own, {{loop}, {}});
          ++count.withKernels;
        } catch (const Refusal &refusal) {
          refuse(loop, place, refusal, reporter, options);
        }
      }
    return !reporter.sawError();
  }

  std::vector<LinkData> units;
  const ReportOptions &options;
  LoopCount &count;
  Reporter reporter{options.color, options.warnings};
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> whole;
  std::set<std::string> guardSymbols;
  /// For each unit.
  std::vector<bundle::Bundle> bundles;
  std::vector<LinkedGlobal> globals;
  std::map<std::string, Index> indices;
  std::optional<LinkCache> cache;
  /// By the function of a waiting guard or loop: all that it is made from.
  std::map<std::string, std::string> inputs;
  /// By the function of a waiting loop.
  std::map<std::string, FloatingPoint> arithmetic;
  std::set<const WaitingLoop *> mayLoseUpdates;
  unsigned reused = 0, made = 0;
};

} // namespace

std::optional<std::string> finishProgram(const std::string &path, std::string_view program,
                                         const std::vector<std::string> &wrapped,
                                         const ReportOptions &options) {
  std::vector<LinkData> units = findLinkData(program);
  LoopCount count;
  for (const LinkData &unit : units) {
    count.all += unit.count.all;
    count.withKernels += unit.count.withKernels;
  }
  std::optional<std::string> glue = "";
  if (std::ranges::any_of(units, &LinkData::hasMarkedLoops) &&
      llvm::any_of(units, [](const LinkData &unit) {
        return !unit.bundle.empty() || !unit.tentativeSymbols.empty();
      }))
    glue = ProgramFinisher(path, std::move(units), wrapped, options, count).run();
  if (options.remarks)
    Reporter(options.color, options.warnings)
        .report({{Severity::Remark, {}, count.describe(path)}});
  return glue;
}

} // namespace tornado
