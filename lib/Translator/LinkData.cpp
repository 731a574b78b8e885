#include "LinkData.h"

#include "Definitions.h"
#include "tornado/Bundle/Archive.h"
#include "tornado/Support/OpenClTasks.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Module.h>

namespace tornado {

template <class Archive> void fields(Archive &archive, OutlinedObject &object) {
  archive(object.name, object.size, object.isCopy, object.isUnusedAfter, object.isPerThread,
          object.isPerItem, object.isArray, object.isRelayed);
}

template <class Archive> void fields(Archive &archive, NamedReduction &reduction) {
  archive(reduction.object, reduction.combiner);
}

template <class Archive> void fields(Archive &archive, WaitingLoop &loop) {
  archive(loop.index, loop.column, loop.outlined.function, loop.outlined.objects,
          loop.outlined.reductions, loop.outlined.isVouchedFor, loop.outlined.isWorkItem,
          loop.outlined.isSequential, loop.outlined.isThreadOfTeam, loop.excludesOthers);
}

template <class Archive> void fields(Archive &archive, WaitingGuard &guard) {
  archive(guard.function, guard.guard, guard.slot, guard.statement, guard.objects, guard.symbols,
          guard.ownerSymbol, guard.isOnce, guard.isLife, guard.isNamed, guard.mayBeReturned,
          guard.hasSiblings, guard.mayEndOtherwise);
}

template <class Archive> void fields(Archive &archive, GuardedStatement &statement) {
  archive(statement.function, statement.guard, statement.owner, statement.isInTimeLoop,
          statement.isTentative, statement.waitsForLink);
}

template <class Archive> void fields(Archive &archive, LinkData &data) {
  archive(data.unitId, data.bitcode, data.bundle, data.globals, data.floatingPoint.fast,
          data.floatingPoint.contract, data.floatingPoint.mayFlush, data.hasMarkedLoops,
          data.unwinds, data.count.all, data.count.withKernels, data.loops, data.guards,
          data.statements, data.tentativeSymbols, data.emptiedFunctions);
}

namespace {

constexpr bundle::Envelope envelope{"LINKDATA", 4};

std::string bitcodeOf(const llvm::Module &module) {
  std::string bitcode;
  llvm::raw_string_ostream stream(bitcode);
  llvm::WriteBitcodeToFile(module, stream);
  return bitcode;
}

} // namespace

LinkData exportUnit(Unit &unit) {
  llvm::Module &module = *unit.module;
  // A static function is the unit's own even without its body, or another file's of the same name
  // would take its place.
  llvm::SmallPtrSet<llvm::GlobalObject *, 4> emptiedStatics;
  std::vector<llvm::Function *> emptied;
  for (const std::string &name : unit.divergentFunctions) {
    llvm::GlobalObject &object = *llvm::cast<llvm::GlobalObject>(module.getNamedValue(name));
    auto *function = llvm::dyn_cast<llvm::Function>(&object);
    if (!function) {
      object.setComdat(nullptr);
      llvm::cast<llvm::GlobalVariable>(object).setConstant(false);
    } else if (function->hasFnAttribute(attribute::guarded) ||
               function->hasFnAttribute(attribute::guardedIf)) {
      function->addFnAttr(attribute::divergent);
    } else {
      if (function->hasInternalLinkage())
        emptiedStatics.insert(function);
      dropDefinition(*function);
      emptied.push_back(function);
    }
  }

  // Another file's copy of such a function may have no guards.
  for (llvm::Function &function : module)
    if (function.getFnAttribute(attribute::guarded).getValueAsString() == attribute::ownCopy &&
        !function.isDeclaration()) {
      function.setComdat(nullptr);
      function.setLinkage(llvm::GlobalValue::InternalLinkage);
    }

  LinkData data;
  data.unwinds = unit.unwinds;
  data.floatingPoint = unit.floatingPoint;
  data.hasMarkedLoops = !unit.sites.empty() || unit.module->getFunction(openClTaskEntry);
  for (const GuardedFunction &function : unit.functions)
    if (function.isTentative)
      data.tentativeSymbols.push_back(function.symbols);
  data.unitId = llvm::utohexstr(bundle::hash(bitcodeOf(module)), /*LowerCase=*/true);
  auto renamed = [&](const std::string &name) { return name + '.' + data.unitId; };
  std::map<std::string, Global> globals;
  for (llvm::GlobalObject &object : module.global_objects()) {
    std::string name = object.getName().str();
    auto global = unit.globals.find(name);
    if (object.hasInternalLinkage() || emptiedStatics.contains(&object) ||
        (name.starts_with("__tornado_") && !object.isDeclaration()))
      object.setName(renamed(name));
    if (global != unit.globals.end() &&
        (!object.use_empty() || !object.isDeclaration() || name.ends_with(foundSuffix)))
      globals[object.getName().str()] = global->second;
  }
  unit.globals = std::move(globals);
  for (const llvm::Function *function : emptied)
    data.emptiedFunctions.push_back(function->getName().str());
  for (Site &site : unit.sites)
    for (Instance &instance : site.instances) {
      instance.outlined.function = renamed(instance.outlined.function);
      for (NamedReduction &reduction : instance.outlined.reductions)
        reduction.combiner = renamed(reduction.combiner);
    }
  data.bitcode = bitcodeOf(module);
  return data;
}

std::string writeLinkData(const LinkData &data) {
  bundle::Writer writer;
  // In hexadecimal, the bundle inside is not mistaken for one of the program's.
  LinkData stored = data;
  stored.bundle = llvm::toHex(data.bundle);
  writer(stored);
  return envelope.seal(writer.text);
}

std::vector<LinkData> findLinkData(std::string_view program) {
  std::vector<LinkData> units;
  for (std::string_view contents : envelope.findAll(program)) {
    LinkData data;
    bundle::Reader reader(contents);
    reader(data);
    data.bundle = llvm::fromHex(data.bundle);
    if (llvm::none_of(units, [&](const LinkData &other) { return other.unitId == data.unitId; }))
      units.push_back(std::move(data));
  }
  return units;
}

} // namespace tornado
