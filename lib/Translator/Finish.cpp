#include "GuardCompiler.h"
#include "LinkData.h"
#include "LoopCompiler.h"
#include "TimeLoops.h"

#include "tornado/Bundle/Format.h"
#include "tornado/CodeGen/Glue.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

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
    // Files may have been compiled with different flags, which kernels do not depend on.
    (*module)->getModuleFlagsMetadata()->eraseFromParent();
    if (linker.linkInModule(std::move(*module)))
      throw std::runtime_error("the files' definitions conflict");
  }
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

/// Has a unit's nodes refer to the globals of the whole program.
void renumberGlobals(bundle::Bundle &own, std::size_t shift) {
  auto renumber = [&](std::vector<bundle::Node> &nodes) {
    for (bundle::Node &node : nodes)
      node.immediate += node.op == Op::GlobalAddress ? shift : 0;
  };
  for (bundle::Loop &loop : own.loops)
    renumber(loop.kernel.nodes);
  for (bundle::GuardedFunction &function : own.functions)
    for (bundle::Guard &guard : function.guards)
      renumber(guard.nodes);
}

class ProgramFinisher {
public:
  ProgramFinisher(std::vector<LinkData> linked, const std::vector<std::string> &wrapped,
                  const ReportOptions &options)
      : units(std::move(linked)), options(options), whole(linkUnits(units, context)) {
    // The linker gives other files' calls of these to the wrappers.
    for (const std::string &symbol : wrapped)
      if (llvm::Function *function = whole->getFunction(symbol);
          function && !function->hasLocalLinkage())
        function->addFnAttr(attribute::opaque);
    guardSymbols = confirmGuards(units, *whole);
    for (llvm::Function &function : *whole)
      if (function.hasFnAttribute(attribute::divergent)) {
        function.setComdat(nullptr);
        function.deleteBody();
      }
    // The kernels that were made earlier use globals too, so those of all units are listed.
    for (const LinkData &unit : units) {
      bundles.push_back(unit.bundle.empty() ? bundle::Bundle() : bundle::read(unit.bundle));
      renumberGlobals(bundles.back(), globals.size());
      for (auto [index, name] : llvm::enumerate(unit.globals)) {
        indices.try_emplace(name, globals.size());
        globals.push_back({unit.unitId, unsigned(index)});
      }
    }
  }

  std::optional<std::string> run() {
    std::vector<std::vector<bool>> handsOver = finishGuards();
    if (options.remarks)
      reportTimeLoops(units, bundles, *whole, reporter);
    if (!finishLoops())
      return std::nullopt;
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
        bundle::Guard made = finishGuard(waiting, *whole, lowering);
        // A caller without cleanups must not hand data to a callee that may throw past it.
        if (made.handsOver && mayThrow && !unit.unwinds)
          continue;
        bundle::Guard &guard = own.functions.at(waiting.function).guards.at(waiting.guard);
        made.line = guard.line;
        guard = std::move(made);
        table[waiting.slot] = table[waiting.slot] || guard.handsOver;
      }
    }
    return tables;
  }

  bool finishLoops() {
    LoopCompiler compiler(
        *whole,
        [&](const llvm::GlobalVariable &global) {
          auto found = indices.find(global.getName().str());
          return found == indices.end() ? std::nullopt : std::optional(found->second);
        },
        reporter, options);
    for (auto [unit, own] : llvm::zip(units, bundles))
      for (const WaitingLoop &waiting : unit.loops) {
        bundle::Loop &loop = own.loops.at(waiting.index);
        Place place{loop.file, loop.line, waiting.column};
        try {
          compiler.compile(loop, place, waiting.outlined, unit.floatingPoint);
        } catch (const Refusal &refusal) {
          refuse(loop, place, refusal, reporter, options);
        }
      }
    return !reporter.sawError();
  }

  std::vector<LinkData> units;
  const ReportOptions &options;
  Reporter reporter{options.color, options.warnings};
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> whole;
  std::set<std::string> guardSymbols;
  /// For each unit.
  std::vector<bundle::Bundle> bundles;
  std::vector<LinkedGlobal> globals;
  std::map<std::string, Index> indices;
};

} // namespace

std::optional<std::string> finishProgram(std::string_view program,
                                         const std::vector<std::string> &wrapped,
                                         const ReportOptions &options) {
  std::vector<LinkData> units = findLinkData(program);
  if (std::ranges::none_of(units, &LinkData::hasMarkedLoops) ||
      llvm::all_of(units, [](const LinkData &unit) {
        return unit.bundle.empty() && unit.tentativeSymbols.empty();
      }))
    return "";
  return ProgramFinisher(std::move(units), wrapped, options).run();
}

} // namespace tornado
