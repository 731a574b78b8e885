#include "LinkData.h"
#include "LoopCompiler.h"

#include "tornado/Bundle/Format.h"
#include "tornado/CodeGen/Glue.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Bitcode/BitcodeReader.h>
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

/// The symbols of the functions whose calls lead to marked loops in other files.
std::vector<std::string> confirmGuards(const std::vector<LinkData> &units, llvm::Module &whole) {
  llvm::SetVector<llvm::Function *> reaching;
  for (llvm::Function &function : whole)
    if (function.hasFnAttribute(attribute::guarded))
      reaching.insert(&function);
  llvm::StringSet<> confirmed;
  for (std::size_t next = 0; next < reaching.size(); ++next) {
    confirmed.insert(reaching[next]->getFnAttribute(attribute::guardedIf).getValueAsString());
    for (llvm::User *user : reaching[next]->users())
      if (auto *call = llvm::dyn_cast<llvm::CallBase>(user);
          call && call->getCalledOperand() == reaching[next])
        reaching.insert(call->getFunction());
  }
  std::vector<std::string> symbols;
  for (const LinkData &unit : units)
    for (const std::vector<std::string> &own : unit.tentativeSymbols)
      if (llvm::any_of(own, [&](const std::string &symbol) { return confirmed.contains(symbol); }))
        llvm::append_range(symbols, own);
  return symbols;
}

} // namespace

std::optional<std::string> finishProgram(std::string_view program, const ReportOptions &options) {
  std::vector<LinkData> units = findLinkData(program);
  if (std::ranges::none_of(units, &LinkData::hasMarkedLoops) ||
      llvm::all_of(units, [](const LinkData &unit) {
        return unit.loops.empty() && unit.tentativeSymbols.empty();
      }))
    return "";
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> whole = linkUnits(units, context);

  std::vector<std::string> guardSymbols = confirmGuards(units, *whole);

  // The kernels that were made earlier use globals too, so those of all units are listed.
  std::vector<LinkedGlobal> globals;
  std::map<std::string, Index> indices;
  for (const LinkData &unit : units)
    for (auto [index, name] : llvm::enumerate(unit.globals)) {
      indices.try_emplace(name, globals.size());
      globals.push_back({unit.unitId, unsigned(index)});
    }
  Reporter reporter(options.color, options.warnings);
  LoopCompiler compiler(
      *whole,
      [&](const llvm::GlobalVariable &global) {
        auto found = indices.find(global.getName().str());
        return found == indices.end() ? std::nullopt : std::optional(found->second);
      },
      reporter, options);

  std::vector<LinkedUnit> finished;
  std::vector<std::string> unitIds;
  std::size_t firstGlobal = 0;
  for (const LinkData &unit : units) {
    std::size_t shift = std::exchange(firstGlobal, firstGlobal + unit.globals.size());
    unitIds.push_back(unit.unitId);
    if (unit.loops.empty())
      continue;
    bundle::Bundle own = bundle::read(unit.bundle);
    auto renumberGlobals = [&](std::vector<bundle::Node> &nodes) {
      for (bundle::Node &node : nodes)
        node.immediate += node.op == Op::GlobalAddress ? shift : 0;
    };
    for (bundle::Loop &loop : own.loops)
      renumberGlobals(loop.kernel.nodes);
    for (bundle::GuardedFunction &function : own.functions)
      for (bundle::Guard &guard : function.guards)
        renumberGlobals(guard.nodes);
    for (const WaitingLoop &waiting : unit.loops) {
      bundle::Loop &loop = own.loops.at(waiting.index);
      Place place{loop.file, loop.line, waiting.column};
      try {
        compiler.compile(loop, place, waiting.outlined, unit.floatingPoint);
      } catch (const Refusal &refusal) {
        refuse(loop, place, refusal, reporter, options);
      }
    }
    finished.push_back({unit.unitId, bundle::write(own)});
  }
  return reporter.sawError()
             ? std::nullopt
             : std::optional(makeLinkedGlue(finished, globals, guardSymbols, unitIds));
}

} // namespace tornado
